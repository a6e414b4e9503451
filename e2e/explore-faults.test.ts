// The faults that need interception, as steps of the explorer.
import { test as base, expect } from 'agent-troupe/vitest'
import { fileInboxSystem } from './file-inbox-system.ts'
import { isQuick } from './hosts/selection.ts'
import { intercomUnderAllFaults } from './intercom-system.ts'

const test = base.skipIf(isQuick)
const SYSTEMS = { intercom: intercomUnderAllFaults, inbox: fileInboxSystem }
const send = (text) => ({ do: 'send', on: 'alice', peer: 'bob', text })
const onBob = (kind) => ({ do: kind, on: 'bob', helper: 'broker' })
const during = (kind, on) => ({ do: kind, on, from: 'alice', to: 'bob' })
const jump = (ms) => ({ do: 'jumpClock', on: 'machine', ms })
const [killBob, restartAlice] = [
  { do: 'kill', on: 'bob' },
  { do: 'restart', on: 'alice' },
]

/** The least that shows each planted bug. `pnpm bench:bugs` has the explorer find such steps by itself. */
const CASES = [
  ['intercom', 'give-up', [send('zero'), { do: 'failStart', on: 'broker' }], /'roster'.*which is up/],
  [
    'intercom',
    'give-up',
    [killBob, { do: 'failStart', on: 'broker' }, { do: 'restart', on: 'bob' }],
    /'roster'.*has given no agent a roster/,
  ],
  ['intercom', 'offer-once', [onBob('delay'), send('one'), onBob('cut')], /'delivery'.*"one"/],
  ['intercom', 'whole-frames', [onBob('split')], /bob's operation roster never returned/],
  ['intercom', 'torn-journal', [during('tear', 'broker')], /'roster'/],
  ['intercom', 'expire-mail', [killBob, send('two'), jump(3_600_000)], /'delivery'.*"two"/],
  ['inbox', 'write-in-place', [during('tear', 'alice'), restartAlice, send('one')], /'delivery'.*"one"/],
  ['inbox', 'stale-lock', [during('stale', 'alice'), restartAlice, send('two')], /'delivery'.*"two"/],
  ['inbox', 'clock-order', [killBob, send('three'), jump(-3_600_000), send('four')], /'order'.*"four"/],
]

// With a bug, the silence only has to be long enough for `setup`. What is awaited never comes.
test.concurrent.for(CASES)(
  '%s: %s breaks a guarantee',
  { timeout: 120_000 },
  async ([plugin, bug, steps, claim], { replay }) => {
    const { agents, ...system } = SYSTEMS[plugin](bug)
    const two = { agents: { alice: agents.alice, bob: agents.bob }, timeout: 5000 }

    expect(await replay({ ...system, ...two }, steps).then(() => 'It passed.', String)).toMatch(claim)
  },
)

test.for(Object.keys(SYSTEMS))(
  'the sound %s comes through all of those steps',
  { timeout: 120_000 },
  async (plugin, { replay }) => {
    const heal = plugin === 'intercom' ? [{ do: 'heal', on: 'bob' }] : []
    const cases = CASES.filter(([name]) => name === plugin).map(([, , steps]) => steps)
    const steps = cases.flatMap((each) => (each.some((step) => step.helper) ? [...each, ...heal] : each))

    await replay(SYSTEMS[plugin](), [
      ...steps,
      { do: 'restart', on: 'bob' },
      during('stale', plugin === 'inbox' ? 'bob' : 'broker'),
    ])
  },
)
