import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import type { KnownFinding } from 'agent-troupe/explore'
import { test as base, expect } from 'agent-troupe/vitest'
import { vi } from 'vitest'
import { wildPackage } from '../../test/support/wild.ts'
import { isSelected } from '../hosts/selection.ts'
import { collaboratingAgents } from './pi-collaborating-agents-system.ts'

const test = base.runIf(isSelected('pi'))
const system = collaboratingAgents(await wildPackage('pi-collaborating-agents'))

test('its messages arrive for as long as their receiver stays up', { timeout: 180_000 }, async ({ explore }) => {
  const guarantees = system.guarantees.map((name) => (name === 'delivery' ? { name, whileUp: true } : name))

  // No step of this seed is rushed, so no kill races with the package's own work.
  const { messages } = await explore({ ...system, guarantees }, { seed: 58, runs: 1, steps: 20 })

  expect(messages).toBeGreaterThan(1)
})

// `processInbox` in store.ts removes a message's file as soon as pi has it in memory, where it waits for a busy agent.
test('the mail of a busy agent ends with its process', { timeout: 180_000 }, async ({ explore }) => {
  // #region known
  const known: KnownFinding[] = [
    {
      reason: 'The file of a message is removed before the session has it',
      broken: 'delivery',
      steps: [
        { do: 'hold', on: 'bob' },
        { do: 'send', on: 'alice', peer: 'bob', text: 'm2' },
        { do: 'send', on: 'alice', peer: 'bob', text: 'm3' },
        { do: 'stop', on: 'bob' },
      ],
    },
  ]
  // #endregion
  const { alice, bob } = system.agents
  const onlyThat = {
    agents: { alice, bob },
    guarantees: ['delivery'],
    faults: ['hold', 'kill'],
    operations: {
      // The extension reads its inbox after a delay. A message is only at risk once it has done so.
      async send(input) {
        await system.operations.send(input)
        const inbox = join(input.home, 'collaborating-agents', 'inbox', input.peer.name)
        await vi.waitFor(() => expect(readdirSync(inbox)).toEqual([]), 5000)
      },
    },
    // An exploration in which nothing arrives would fail.
    async setup(agents) {
      await system.operations.send({ agent: agents.alice, peer: agents.bob, text: 'hello' })
      await agents.bob.waitFor({ type: 'turn.end' })
    },
    preconditions: { send: ({ peer }) => peer.state === 'held', kill: ({ agent }) => agent.state === 'held' },
  }

  const result = await explore({ ...system, ...onlyThat, timeout: 5000 }, { seed: 1, runs: 1, steps: 10, known })

  expect(result.known).toMatchObject([{ runs: 1, isGone: false }])
})
