import { join } from 'node:path'
import { expect, test } from 'vitest'
import { pointAtUser } from './user-frame.ts'

const ours = `    at wait (${join(import.meta.dirname, 'deadline.ts')}:1:1)`
const users = `    at ${import.meta.filename}:2:2`

test.for(['Error: no reply', 'Error'])("the user's line comes right under '%s'", (head) => {
  const error = Object.assign(new Error(head.slice('Error: '.length)), { stack: [head, ours, users].join('\n') })

  expect(pointAtUser(error).stack).toBe(`${head}\n${users}`)
})
