import { test as base, expect } from 'agent-troupe/vitest'
import { wildPackage } from '../../test/support/wild.ts'
import { isSelected } from '../hosts/selection.ts'
import { swarmMail } from './opencode-swarm-plugin-system.ts'

const test = base.runIf(isSelected('opencode-v1'))
const system = swarmMail(await wildPackage('opencode-swarm-plugin'))

// `swarmmail_inbox` lists the newest five messages, read or not, and has no way to ask for older ones.
test('of six messages that wait, the oldest is never listed', { timeout: 180_000 }, async ({ replay }) => {
  const six = [...'123456'].map((text) => ({ do: 'send', on: 'alice', peer: 'bob', text: `m${text}` }))

  const { message } = await replay({ ...system, timeout: 5000 }, six).catch((error) => error)

  expect(message).toContain('"m1" to bob was acknowledged, and never arrived')
  expect(message).not.toContain('Also')
})

test('it keeps its guarantees while no more than five wait', { timeout: 300_000 }, async ({ explore }) => {
  const waitingFor = (name, earlier) =>
    earlier
      .slice(earlier.findLastIndex((step) => step.do === 'collect' && step.on === name && !step.rush) + 1)
      .filter((step) => step.peer === name)
  const preconditions = { send: ({ peer, earlier }) => waitingFor(peer.name, earlier).length < 5 }

  const { messages } = await explore(
    { ...system, preconditions, faults: ['kill', 'freeze'] },
    // No step of this seed is rushed, so no kill races with the package's own work.
    { seed: 23, runs: 1, steps: 16 },
  )

  expect(messages).toBeGreaterThan(3)
})
