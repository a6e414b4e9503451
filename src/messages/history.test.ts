import { describe, expect, test } from 'vitest'
import { arrives, call, crash, end, fault, history, sent, start } from '../features/guarantees/testing/histories.ts'
import { readHistory } from './history.ts'

const hi = (id, to = 'b') => sent('a', 'hi', to, { id })
const open = (id, to = 'b') => call('a', 'hi', to, { id })
const failed = (id) => [open(id), end('a', id, { isError: true })]
const at = (agent, text = 'hi') => arrives(agent, 'hi', text)
const exit = { type: 'process.exit', agent: 'b' }
const places = ({ arrivals }) => arrivals.map(({ agent, text }) => (text === 'hi' ? agent : text)).join()

test.for([
  ['one to an alias, before its call', [at('b'), hi(1, 'alias')], ['b']],
  ['the one that names its receiver', [hi(1, 'alias'), hi(2), at('b'), at('c')], ['c', 'b']],
  ['an acknowledged one before an open one', [open(1, 'alias'), hi(2, 'alias'), at('b')], ['', 'b']],
  ['an open one before a failed one', [failed(1), open(2), at('b')], ['', 'b']],
  ['a failed one last', [failed(1), hi(2), at('b', 'first'), at('b', 'second')], ['second', 'first']],
  ['the newest, once all have arrived', [hi(1), hi(2), at('b'), at('b'), at('b')], ['b', 'b,b']],
  ['the one after a stop', [hi(1), exit, start('b'), hi(2), at('b')], ['', 'b']],
  ["the one after a helper's death", [hi(1), fault('hub', 'kill', [9]), hi(2), at('b')], ['', 'b']],
  ['the oldest, if their receivers may differ', [hi(1, 'x'), crash('c'), hi(2, 'y'), at('b')], ['b', '']],
])('an arrival belongs to %s', ([, records, expected]) => {
  expect(history(records).messages.map(places)).toEqual(expected)
})

test('calls of two sessions may have one id', () => {
  const inSession = (session, records) => records.map((each) => ({ ...each, session }))
  const [[first, result], [second]] = [inSession('s1', hi(1)), inSession('s2', hi(1))]

  expect(history(first, second, result).messages.map(({ callState }) => callState)).toEqual(['acknowledged', 'open'])
})

test('a call that still waits is lost if it may be an ask, unless its sender is frozen', () => {
  const ask = call('a', 'why?', 'b', { kind: 'ask' })
  const { records } = history({ ...ask, sends: undefined })

  expect(readHistory(records, { described: false }).messages[0].outcome).toBe('lost')
  expect(history(ask, fault('a', 'freeze')).messages[0].outcome).toBe('unknown')
})

test('an arrival that a crash erased still says who is behind an alias', () => {
  const { records } = history(hi(1, 'alias'), at('b'), crash('b'))
  const erased = new Set([records.find(({ delivers }) => delivers).seq])

  expect(readHistory(records, { erased }).messages[0]).toMatchObject({ receivers: ['b'], outcome: 'unknown' })
})

describe('replies', () => {
  const ask = (key, from = 'a') => sent(from, key, 'b', { kind: 'ask' })
  const reply = (key, to?, answers?) => sent('b', key, to, { kind: 'reply', answers })
  const blocked = (key, to) => call('a', key, to, { kind: 'ask' })

  test.for([
    [
      'one that names its ask leaves the other for the rest',
      [ask('q1'), ask('q2'), reply('any'), reply('r1', 'a', 'q1'), arrives('a', 'any'), arrives('a', 'r1')],
      ['r1', 'any'],
    ],
    ['one that arrives at a bystander ends no ask', [ask('q'), reply('r'), arrives('c', 'r')], [undefined]],
    [
      'one that is for another agent ends no ask',
      [blocked('q', 'b'), reply('r', 'c'), end('a', 'q', { delivers: 'r' })],
      [undefined],
    ],
    ['one does not end an ask that still blocks', [blocked('q', 'b'), reply('r'), arrives('a', 'r')], [undefined]],
    [
      "one in another ask's result ends neither",
      [ask('q1'), blocked('q2', 'c'), reply('r'), end('a', 'q2', { delivers: 'r' })],
      [undefined, undefined],
    ],
  ])('%s', ([, records, expected]) => {
    const asks = history(records).messages.filter(({ kind }) => kind === 'ask')
    expect(asks.map(({ reply }) => reply?.key)).toEqual(expected)
  })

  test('one that is lost answers the last ask before it', () => {
    expect(history(ask('q1'), reply('r'), ask('q2')).messages[1].ask.key).toBe('q1')
  })

  test("a send that comes back as another's result is linked to it, and both keep the kind that they were given", () => {
    const { messages } = history(open(1), at('b'), sent('b', 'back', 'a'), end('a', 1, { delivers: 'back' }))

    expect([messages[1].ask, ...messages.map(({ kind }) => kind)]).toEqual([messages[0], 'send', 'send'])
  })
})
