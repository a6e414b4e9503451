// A mailbox that agents poll, on Codex and Claude Code.
import { test as base, expect } from 'agent-troupe/vitest'
import { isSelected } from './hosts/selection.ts'
import { mcpMailboxSystem } from './mcp-mailbox-system.ts'

const test = base.runIf(isSelected('codex', 'claude-code'))
const send = (text) => ({ do: 'send', on: 'alice', peer: 'bob', text })
const collect = { do: 'collect', on: 'bob' }
const six = [...'123456'].map(send)

test('the sound mailbox keeps its guarantees', { timeout: 180_000 }, async ({ explore }) => {
  const { messages, situations } = await explore(mcpMailboxSystem(), { seed: 1, runs: 1, steps: 30 })

  expect(messages).toBeGreaterThan(10)
  expect(situations).toMatchObject({ 'a send to a dead peer': 1 })
})

test('a send that a full mailbox refuses is no loss', { timeout: 60_000 }, async ({ replay }) => {
  await replay(pairOf(mcpMailboxSystem()), six)
})

// `pnpm bench:bugs` has the explorer find these by itself, and the other planted bugs too.
test.for([
  ['page-backwards', [send('1'), send('2')], /'order'.*"2" to bob arrived before "1"/],
  ['requeue-on-join', [send('1'), collect, { do: 'restart', on: 'bob' }], /'noDuplicates'.*"1" to bob/],
  ['drop-oldest', six, /'delivery'.*"1" to bob/],
])('the bug %s breaks a guarantee', { timeout: 60_000 }, async ([bug, steps, claim], { replay }) => {
  await expect(replay({ ...pairOf(mcpMailboxSystem(bug)), timeout: 3000 }, steps)).rejects.toThrow(claim)
})

function pairOf({ agents: { alice, bob }, ...system }) {
  return { ...system, agents: { alice, bob } }
}
