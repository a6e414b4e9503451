import { spawn } from '@lydell/node-pty'
import { expect, test } from 'vitest'
import { readPty } from './read-pty.ts'

test('output that is still unread when the program exits is not lost', async () => {
  const pty = spawn('/bin/sh', ['-c', "seq -f 'é%.0f' 1000"], { env: { PATH: '/usr/bin:/bin' } })
  const chunks = []
  readPty(pty, async (output) => void chunks.push(output))

  pty.pause()
  await new Promise((resolve) => pty.onExit(resolve))

  expect(String(Buffer.concat(chunks))).toBe(Array.from({ length: 1000 }, (_, index) => `é${index + 1}\r\n`).join(''))
})
