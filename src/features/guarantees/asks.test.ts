import { expect, test } from 'vitest'
import { readHistory } from '../../messages/history.ts'
import { checkReplies } from './asks.ts'
import { arrives, call, claims, crash, end, fault, history, sent, start } from './testing/histories.ts'

const asks = (key, from = 'a') => [call(from, key, 'b', { kind: 'ask' }), arrives('b', key, `${key}, id ${key}-id`)]
const replies = (key, answers?, from = 'b') => sent(from, key, undefined, { kind: 'reply', answers })
const gets = (ask, reply, agent = 'a') => end(agent, ask, { delivers: reply })

test.for([
  [
    'its own reply, by id',
    [asks('q1'), asks('q2'), replies('r2', 'q2-id'), gets('q2', 'r2'), replies('r1', 'q1'), gets('q1', 'r1')],
  ],
  ['a reply that names no ask', [asks('q1'), replies('r'), gets('q1', 'r')]],
  [
    'one of two replies with one text',
    [
      asks('q1'),
      asks('q2', 'c'),
      replies('yes', 'q2'),
      gets('q1', 'yes'),
      sent('b', 'yes', undefined, { kind: 'reply', answers: 'q1', id: 2 }),
      gets('q2', 'yes', 'c'),
    ],
  ],
  [
    'a reply whose sender crashed',
    [asks('q1'), call('b', 'r', undefined, { kind: 'reply' }), crash('b'), gets('q1', 'r')],
  ],
  ['a reply that comes as a message', [asks('q1'), end('a', 'q1'), replies('r', 'q1'), arrives('a', 'r')]],
  ['an error', [asks('q1'), end('a', 'q1', { isError: true })]],
  ["its asker's crash", [asks('q1'), crash('a'), start('a')]],
  ["its asker's crash after the acknowledgement", [asks('q1'), end('a', 'q1'), crash('a'), start('a')]],
  ['nothing yet, as it is queued for a peer that is down', [crash('b'), asks('q1')[0], end('a', 'q1')]],
  ['nothing yet, as its asker is frozen', [asks('q1'), fault('a', 'freeze'), replies('r')]],
  [
    'nothing yet, as the peer behind an alias is frozen',
    [call('a', 'q', 'builder', { kind: 'ask' }), arrives('b', 'q'), fault('b', 'freeze')],
  ],
  ['nothing yet, as its peer is frozen', [asks('q1'), fault('b', 'freeze')]],
])('an ask may end in %s', ([, records]) => {
  expect(claims('replies', records)).toEqual([])
})

test.for([
  [
    [asks('q1'), asks('q12'), replies('r', 'q12-id'), gets('q1', 'r')],
    `ended in b's reply "r", which answers a's ask "q12" to b`,
  ],
  [
    [asks('q12'), asks('q1'), replies('r', 'q1'), gets('q12', 'r')],
    `ended in b's reply "r", which answers a's ask "q1" to b`,
  ],
  [[asks('q1'), replies('r', undefined, 'c'), gets('q1', 'r')], `ended in c's reply "r", which answers another ask`],
  [
    [asks('q1'), asks('q2'), replies('r'), gets('q1', 'r'), gets('q2', 'r')],
    `ended in b's reply "r", which had ended a's ask "q1" to b already`,
  ],
  [[asks('q1'), gets('q1', 'r')], 'ended in "r", which nobody had replied'],
  [[asks('q1'), replies('r')], 'got neither a reply nor an error, although b replied'],
  [[asks('q1'), crash('b')], "got neither a reply nor an error, although b's process ended"],
  [[asks('q1'), end('a', 'q1')], 'got neither a reply nor an error, and no reply to it was acknowledged'],
  [
    [asks('q0'), end('a', 'q0', { isError: true }), replies('r'), arrives('a', 'r'), asks('q1'), end('a', 'q1')],
    'got neither a reply nor an error, although b replied',
  ],
  [[crash('a'), start('a'), asks('q1'), replies('r')], 'got neither a reply nor an error, although b replied'],
  [[asks('q1')[0]], 'got neither a reply nor an error, and it never arrived'],
])('history %# breaks it', ([records, claim]) => {
  expect(claims('replies', records)[0]?.replace(/^a's ask "q\d+" to b /, '')).toBe(claim)
})

test("a reply stays its ask's own when a crash erases the question from the log", () => {
  const { records } = history(asks('q1'), replies('r', 'q1-id'), gets('q1', 'r'), crash('b'))
  const erased = new Set(records.filter(({ type }) => type === 'message.user').map(({ seq }) => seq))

  expect(checkReplies(readHistory(records, { erased }))).toEqual([])
})

test('an ask to an alias is not excused by a bystander that is down', () => {
  expect(claims('replies', crash('c'), sent('a', 'q', 'builder', { kind: 'ask' }))).toHaveLength(1)
})

test('one reply that comes as a message does not do for two asks', () => {
  const records = [asks('q1'), end('a', 'q1'), asks('q2'), end('a', 'q2'), replies('r'), arrives('a', 'r')]

  expect(claims('replies', records)).toEqual([expect.stringContaining('"q2" to b got neither')])
})
