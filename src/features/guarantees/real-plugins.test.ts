// Outcomes, several receivers, several arrivals in one result, weaker promises, and the faults in a proof.
import { expect, test } from 'vitest'
import { createLabeller } from '../../messages/description.ts'
import { readGuarantees } from './terms.ts'
import { arrives, call, claims, crash, end, explained, fault, reads, sent, start } from './testing/histories.ts'

const stop = (agent) => ({ type: 'process.exit', agent, code: 0, expected: true })
const fetches = (agent, ...batch) => end(agent, 'fetch', { batch })
const sendsTo = (key, more) => [{ ...call('a', key), sends: { kind: 'send', key, ...more } }, end('a', key)]
const lost = (key, to) => `a's send "${key}" to ${to} was acknowledged, and never arrived`

test.for([
  [{ outcome: 'refused' }, []],
  [{ outcome: 'unknown' }, []],
  [{ outcome: 'accepted', isError: true }, [lost('x', 'b')]],
])('a send whose result has %o', ([result, expected]) => {
  expect(claims('delivery', call('a', 'x', 'b'), end('a', 'x', result))).toEqual(expected)
})

test('a send can turn out to be the reply, whichever result comes first', () => {
  const asks = ['q1', 'q2'].map((key) => [call('a', key, 'b', { kind: 'ask' }), arrives('b', key)])
  const answered = [call('b', 'r', 'a'), end('a', 'q2', { delivers: 'r' }), end('a', 'q1', { isError: true })]
  const after = (...rest) => claims('replies', asks, answered, rest)

  expect(after(end('b', 'r', { outcome: 'reply' }))).toEqual([])
  expect(after(end('b', 'r', { outcome: 'reply', answers: 'q2' }))).toEqual([])
  expect(after(crash('b'))).toEqual([])
  expect(after(end('b', 'r', { outcome: 'reply', answers: 'q1' }))).toEqual([
    expect.stringContaining('answers a\'s ask "q1"'),
  ])
  expect(after(end('b', 'r'))).toEqual([expect.stringContaining('which nobody had replied')])
})

test('each receiver is owed its copy, and a broadcast only those that are up', () => {
  const back = [crash('c'), sendsTo('x', { broadcast: true }), start('c'), arrives('b', 'x')]

  expect(claims('delivery', sendsTo('x', { toEach: ['b', 'c'] }), arrives('b', 'x'))).toEqual([lost('x', 'c')])
  expect(claims('delivery', sendsTo('x', { broadcast: true }), arrives('c', 'x'))).toEqual([lost('x', 'b')])
  expect(claims('delivery', back)).toEqual([])
  expect(claims('noPhantoms', back, arrives('c', 'x'))).toEqual([])
  expect(claims('noPhantoms', sendsTo('x', { toEach: ['b'] }), arrives('c', 'x'))).toHaveLength(1)
  expect(claims('order', back, sent('a', 'y', 'c'), arrives('c', 'y'), arrives('c', 'x'))).toHaveLength(1)
})

test('the messages in one result have an order, and each counts', () => {
  const two = [sent('a', 'x', 'b'), sent('a', 'y', 'b')]

  for (const name of ['delivery', 'order', 'noDuplicates', 'noPhantoms'])
    expect(claims(name, two, fetches('b', 'x', 'y'))).toEqual([])
  expect(claims('order', two, fetches('b', 'y', 'x'))).toHaveLength(1)
  expect(claims('noDuplicates', two, fetches('b', 'x', 'x'))).toHaveLength(1)
  expect(claims('noPhantoms', two, fetches('b', 'x', 'z'))).toEqual(['"z" arrived at b, and nobody had sent it'])
})

test.for([
  ['nothing happened', [], [], true],
  ['the receiver came back before', [crash('b'), start('b')], [], true],
  ['another agent died', [], crash('c'), true],
  ['a helper was only frozen', [], [fault('hub', 'freeze', [1]), fault('hub', 'thaw', [1])], true],
  ['the receiver was down', crash('b'), start('b'), false],
  ['the receiver was restarted', [], [stop('b'), start('b')], false],
  ['a helper was killed', [], fault('hub', 'kill', [1]), false],
])('under `whileUp`, when %s', ([, before, after, isOwed]) => {
  expect(claims({ name: 'delivery', whileUp: true }, before, sent('a', 'x', 'b'), after)).toEqual(
    isOwed ? [lost('x', 'b')] : [],
  )
})

test('`within` excuses a roster that was read sooner', () => {
  const stale = [crash('c'), sent('a', 'x', 'b'), reads('a', ['b', 'c'])]

  expect(claims({ name: 'roster', within: 4 }, stale)).toEqual([])
  expect(claims({ name: 'roster', within: 3 }, stale)).toHaveLength(1)
})

test('a proof has the hold before the send and the stop after it, and no fault that was over', () => {
  const over = [fault('b', 'freeze'), fault('b', 'thaw'), fault('c', 'hold')]
  const loss = [fault('b', 'hold'), sent('a', 'x', 'b'), stop('b'), fault('b', 'restart'), start('b')]

  expect(
    explained(['delivery'], over, loss)
      .match(/\w +fault +\w+|tool\.call/g)
      .map((line) => line.replace(/ +fault +/, ' ')),
  ).toEqual(['b hold', 'tool.call', 'b stop', 'b restart'])
})

test('terms and descriptions of the wrong shape are named', () => {
  const label = (messages, type) => () => createLabeller(messages)({ type })

  expect(() => readGuarantees([{ name: 'order', whileUp: true }], {})).toThrow("no option 'whileUp'")
  expect(() => readGuarantees([{ name: 'roster', within: 0 }], {})).toThrow("'within' must be")
  expect(() => readGuarantees(['delivery', { name: 'delivery', whileUp: true }], {})).toThrow('in two forms')
  expect(label({ delivered: () => [{ text: 'x' }] }, 'message.user')).toThrow('an array of keys')
  expect(label({ sent: () => ({ key: 'x', to: 'b', broadcast: true }) }, 'tool.call')).toThrow('a send without `to`')
})
