import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchDir } from '../../../test/support/scratch.ts'
import { followSubagents } from './subagents.ts'

const call = (method, tool, status) => ({
  method,
  params: { threadId: 'main', item: { type: 'collabAgentToolCall', tool, status, receiverThreadIds: ['child'] } },
})
const turn = (method) => ({ method, params: { threadId: 'child', turn: { id: 'turn' } } })
const spawned = call('item/completed', 'spawnAgent', 'completed')
const sending = call('item/started', 'sendInput', 'inProgress')

test.for([
  ['spawned', [spawned], true],
  ['spawned and started', [spawned, turn('turn/started')], false],
  ['started before its spawn has returned', [turn('turn/started'), spawned], false],
  ['closed before it started', [spawned, call('item/completed', 'closeAgent', 'completed')], false],
  ['sent more after its turn', [turn('turn/started'), turn('turn/completed'), sending], true],
  ['sent more in vain', [sending, call('item/completed', 'sendInput', 'failed')], false],
])('whether a subagent that was %s has yet to start a turn', ([, messages, expected]) => {
  const dir = scratchDir()
  mkdirSync(join(dir, 'codex', 'sessions'), { recursive: true })
  const subagents = followSubagents({ dir }, 'main', { isRunningIn: () => false, end() {} })

  for (const message of messages) subagents.onMessage(message)

  expect(subagents.isAboutToStart()).toBe(expected)
})
