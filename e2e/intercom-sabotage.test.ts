import { expect, test } from 'vitest'
import { runVitest } from '../test/support/nested-run.ts'
import { isQuick } from './hosts/selection.ts'

// Two of these runs spend their time waiting for a message that never comes, so they run side by side.
test.skipIf(isQuick).concurrent.for([
  [
    'drop-send',
    'send:',
    /worker logged \{ type: 'message.user', source: 'intercom'.*build the parser.* 0 times, not once/,
  ],
  [
    'lose-mailbox',
    'reconnect: after a kill',
    /worker logged \{ type: 'message.user'.*run the tests.* 0 times, not once/,
  ],
  ['deliver-twice', 'send:', /worker[\s\S]*build the parser[\s\S]*build the parser/],
  ['ask-no-block', 'ask:', /worker .* \{ type: 'tool.result'[\s\S]*Question sent to planner/],
  [
    'ask-no-block',
    'the whole flow',
    /\[e2e:worker\] FAIL: [\s\S]*Question sent to planner[\s\S]*worker\.scenario\.ts:\d+/,
  ],
])('the bug %s turns "%s" red', { timeout: 120_000 }, async ([bug, title, cause]) => {
  const [file, suite] =
    title === 'the whole flow' ? ['e2e/intercom-scenarios.test.ts', ''] : ['e2e/intercom.test.ts', 'dsh with dsh\\W+']

  const { exitCode, tests } = await runVitest([file, '-t', `^${suite}${title}`], { INTERCOM_BUGS: bug })

  expect(exitCode).toBe(1)
  const failed = Object.values(tests).filter(({ status }) => status === 'failed')
  expect(failed.map(({ text }) => text)).toEqual([expect.stringMatching(cause)])
})
