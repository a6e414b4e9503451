import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchDir } from '../../../test/support/scratch.ts'
import { endSession } from './end-session.ts'

const answering = (closed) => ({ sessionId: 'one', request: async () => ({ closed }) })

test('a process is not kept if it has work left, or watches files of its working directory', async () => {
  const cwd = scratchDir()
  await endSession(answering(true), { cwd })
  await expect(endSession(answering(false), { cwd })).rejects.toThrow('work in the background')

  mkdirSync(join(cwd, '.qwen/skills'), { recursive: true })

  await expect(endSession(answering(true), { cwd })).rejects.toThrow('It watches .qwen/skills')
})
