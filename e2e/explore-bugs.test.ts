import { test as base, expect } from 'agent-troupe/vitest'
import { SUBTLE_BUGS } from '../fixtures/intercom/lib/core/bugs.js'
import { runVitest } from '../test/support/nested-run.ts'
import { isQuick } from './hosts/selection.ts'
import { intercomSystem } from './intercom-system.ts'

const test = base.skipIf(isQuick)
const send = (text, on = 'alice', peer = 'bob') => ({ do: 'send', on, peer, text })
const ask = (text) => ({ ...send(text), do: 'ask' })
const fault = (kind, on = 'bob') => ({ do: kind, on })

/** The least that shows each planted bug. `pnpm bench:bugs` has the explorer find such steps by itself. */
const CASES = {
  'wrong-ask': [[ask('one'), ask('two')], /'replies'.*"one" to bob ended in .* answers alice's ask "two"/],
  'reverse-mailbox': [[fault('kill'), send('one'), send('two')], /'order'.*"two" to bob arrived before "one"/],
  'second-flush': [[fault('kill'), send('one'), fault('restart'), fault('restart')], /'noDuplicates'.*2 times/],
  // The broker's death would end the ask, so the hang has to be seen before it.
  'ask-hangs': [[ask('one'), fault('kill'), fault('kill', 'broker')], /'replies'.*although bob's process ended/],
  'stale-roster': [[fault('kill'), fault('kill', 'broker')], /'roster'.*has bob, which is down/],
  'volatile-mail': [[fault('kill'), send('one'), fault('kill', 'broker')], /'delivery'.*"one"/],
  // When bob's first call returns he has read "two", and when his second does the broker has his acknowledgement.
  'early-ack': [
    [
      fault('hold'),
      send('one'),
      send('two'),
      send('first', 'bob', 'alice'),
      send('second', 'bob', 'alice'),
      fault('kill'),
    ],
    /'delivery'.* to bob was acknowledged/,
  ],
  'overwrite-mail': [[fault('kill'), send('one'), send('two')], /'delivery'.*"one"/],
  'shared-mailbox': [
    [fault('kill'), fault('kill', 'carol'), send('one'), send('two', 'alice', 'carol'), fault('restart')],
    /'noPhantoms'.*"two" to carol arrived at bob/,
  ],
  'assume-sent': [[fault('freeze', 'broker'), send('one'), fault('kill', 'broker')], /'delivery'.*"one"/],
}

// Half of these spend their time waiting for what never comes, so they run side by side.
test.concurrent.for(SUBTLE_BUGS)('the bug %s breaks a guarantee', { timeout: 120_000 }, async (bug, { replay }) => {
  const [steps, claim] = CASES[bug]

  expect(await replay(intercomSystem(bug), steps).then(() => 'It passed.', String)).toMatch(claim)
})

test('the four scenarios catch none of them', { timeout: 120_000 }, async () => {
  const env = { INTERCOM_BUGS: SUBTLE_BUGS.join() }

  const { exitCode, tests } = await runVitest(['e2e/intercom.test.ts', '-t', '^dsh with dsh'], env)

  expect(Object.values(tests).map(({ status, text }) => status + text)).toEqual(Array(5).fill('passed'))
  expect(exitCode).toBe(0)
})
