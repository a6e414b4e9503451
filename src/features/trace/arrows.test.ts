import { describe, expect, test } from 'vitest'
import { call, heard, stamped } from '../../../test/support/trace-records.ts'
import { findArrows, findTaskArrows, traceArrows } from './arrows.ts'
import { toMarkdown } from './markdown.ts'
import { linePrinter } from './text.ts'

const everyone = ['a', 'b', 'c'].map((agent) => ({ type: 'turn.start', agent }))

function arrows(described, ...fields) {
  return findArrows(stamped(everyone, ...fields), described).map(
    ({ kind, from, to, text, status }) => `${kind} ${from}>${to} ${text} ${status}`,
  )
}

describe('guessed', () => {
  const guess = (...fields) => arrows(false, ...fields)
  const send = (message, result = 'ok') => call('a', { action: 'send', to: 'b', message }, result)

  test('a message is delivered, lost, refused or doubled', () => {
    expect(
      guess(send('one'), send('two'), send('three', 'Error'), heard('b', 'From a: one'), heard('b', 'From a: one')),
    ).toEqual(['send a>b one delivered', 'send a>b one duplicate', 'send a>b two lost', 'send a>b three refused'])
    expect(findArrows(stamped(everyone, send('one')), false)[0].guess).toBe(true)
  })

  test('equal texts pair in order, and a refused one is passed over', () => {
    expect(guess(send('hi', 'Error'), send('hi'), send('hi'), heard('b', 'hi'))).toEqual([
      'send a>b hi refused',
      'send a>b hi delivered',
      'send a>b hi lost',
    ])
  })

  test('a reply is linked to the ask that waited for it', () => {
    const [ask, answer] = call('a', { to: 'b', question: 'tabs or spaces?' }, 'b says: spaces')
    const records = stamped(everyone, ask, heard('b', 'tabs or spaces?'), call('b', { text: 'spaces' }), answer)

    const [question, reply] = findArrows(records, false)

    expect([question.kind, reply.kind, reply.to, reply.answers]).toEqual(['ask', 'reply', 'a', question.sent])
  })

  test('a delivery may be heard of just before its send, but not long before', () => {
    expect(guess(heard('b', 'quick'), send('quick'))).toEqual(['send a>b quick delivered'])
    expect(guess(heard('b', 'old', { t: -1000 }), send('old'))).toEqual(['send a>b old lost'])
  })

  test('a broadcast has an arrow for each receiver', () => {
    expect(guess(call('a', { text: 'lunch' }), heard('b', 'lunch'), heard('c', 'lunch'))).toEqual([
      'send a>b lunch delivered',
      'send a>c lunch delivered',
    ])
  })

  test('what only looks like a message is none', () => {
    expect(guess(call('a', { content: 'shared notes' }), call('b', { path: 'x.md' }, 'shared notes'))).toEqual([])
    expect(
      guess(call('a', { text: 'hi' }), heard('b', 'this'), heard('a', 'hi'), heard('b', 'hi', { source: 'user' })),
    ).toEqual([])
    expect(guess(send('tests'), send('run the tests'), heard('b', 'run the tests'))).toEqual([
      'send a>b tests lost',
      'send a>b run the tests delivered',
    ])
    expect(guess(send('psst'), heard('c', 'psst'))).toEqual(['send a>b psst lost'])
  })

  test('a message that waits behind thousands of other calls still arrives', () => {
    const noise = Array.from({ length: 5000 }, (_, n) => call('c', { command: `ls ${n}` })).flat()
    expect(guess(send('patience'), noise, heard('b', 'patience'))).toEqual(['send a>b patience delivered'])
  })
})

test('a description decides alone, and is no guess', () => {
  const sends = (key) => call('a', { message: 'same' }, 'ok', { sends: { kind: 'send', key, to: 'b' } })
  const fields = [
    sends('k1'),
    sends('k2'),
    call('a', { to: 'b', message: 'same' }),
    heard('b', 'same', { delivers: 'k2' }),
    heard('b', 'k1'),
  ]

  expect(arrows(true, ...fields)).toEqual(['send a>b k1 lost', 'send a>b k2 delivered'])
  expect(findArrows(stamped(...fields), true).map(({ guess }) => guess)).toEqual([false, false])
})

describe('described', () => {
  const send = (key, to = 'b', from = 'a', more = {}) =>
    call(from, {}, 'ok', { sends: { kind: 'send', key, to, ...more } })
  const arrival = (key, agent = 'b', more = {}) => heard(agent, key, { delivers: key, ...more })
  const exit = (agent) => ({ type: 'process.exit', agent, expected: true })
  const kill = (agent) => [{ type: 'fault', agent, kind: 'kill' }, exit(agent)]
  const crash = (agent) => [...kill(agent), { type: 'process.start', agent }]
  const trace = (status, ...fields) => ({ header: { described: true }, status, records: stamped(everyone, ...fields) })
  const statuses = (...args) => traceArrows(trace(...args)).map(({ status, guess }) => `${status}${guess ? '?' : ''}`)

  test('a message to oneself arrives, and so does one that is recorded long before its call', () => {
    expect(arrows(true, send('note', 'a'), arrival('note', 'a'))).toEqual(['send a>a note delivered'])
    expect(arrows(true, arrival('old', 'b', { t: -1000 }), send('old'))).toEqual(['send a>b old delivered'])
  })

  const [hi, gotHi] = [() => send('hi'), arrival('hi')]
  test.for([
    ['the one before a crash is blamed', [hi(), crash('b'), hi(), gotHi], ['lost?', 'delivered?']],
    [
      'only as many are blamed as are missing',
      [hi(), hi(), crash('b'), hi(), gotHi, gotHi],
      ['lost?', 'delivered?', 'delivered?'],
    ],
    ['one that arrived before the next was sent is not', [hi(), crash('b'), gotHi, hi()], ['delivered?', 'lost?']],
    ['the last is blamed if no crash came between', [crash('b'), hi(), hi(), gotHi], ['delivered?', 'lost?']],
    ['none is in doubt if all arrive', [hi(), crash('b'), hi(), gotHi, gotHi], ['delivered', 'delivered']],
    ['none is in doubt if none arrives', [hi(), crash('b'), hi()], ['lost', 'lost']],
    ['one that was cut off is unknown', [hi()[0], crash('a'), hi(), gotHi], ['unknown', 'delivered']],
  ])('of equal messages, %s', ([, fields, expected]) => {
    expect(statuses('passed', ...fields)).toEqual(expected)
  })

  test('equal messages arrive in the order of their calls, also if only one names its receiver', () => {
    const [first, second] = findArrows(stamped(send('hi', 'alias'), gotHi, hi(), gotHi), true)
    expect(first.delivered).toBeLessThan(second.sent)
  })

  test('a loss to an alias is a guess while an agent is down', () => {
    expect(statuses('passed', kill('c'), send('hi', 'builder'))).toEqual(['lost?'])
  })

  test('a trace that is cut claims no loss, unless the test had ended', () => {
    expect(statuses('unfinished', hi())).toEqual(['unknown'])
    expect(toMarkdown(trace('unfinished', hi()))).toMatch(/a0-\)a1: outcome unknown hi.*-> b outcome unknown/s)
    expect(statuses('unfinished', hi(), { type: 'failure' })).toEqual(['lost'])
  })

  test.for([
    ['lost', 'stopped after the test', [exit('b')]],
    ['lost', 'stopped after the failure', [{ type: 'failure' }, exit('b'), { type: 'call.end' }]],
    ['lost', 'restarted, and stopped after the test', [crash('b'), exit('b')]],
    ['unknown', 'stopped by the test', [{ type: 'call.start' }, exit('b'), { type: 'call.end' }]],
    ['unknown', 'stopped before a later call', [exit('b'), call('a', {})]],
    ['unknown', 'killed by the test', [kill('b')]],
    ['unknown', 'crashed', [{ ...exit('b'), expected: false }]],
  ])('a message is %s if its receiver has %s', ([status, , fields]) => {
    expect(statuses('passed', hi(), ...fields, exit('a'))).toEqual([status])
  })

  test('an ask that blocks is lost if it has not arrived, and a send that blocks is unknown', () => {
    expect(statuses('failed', send('q', 'b', 'a', { kind: 'ask' })[0], hi()[0])).toEqual(['lost', 'unknown'])
  })

  test('a reply is linked to its ask, whether it arrives as a message or is lost', () => {
    const ask = (key) => [...send(key, 'b', 'a', { kind: 'ask' }), arrival(key)]
    const reply = (key, answers) => send(key, 'a', 'b', { kind: 'reply', answers })
    const records = stamped(ask('q1'), ask('q2'), reply('r2', 'q2'), arrival('r2', 'a'), reply('r1', 'q1'))

    const [q1, q2, r2, r1] = findArrows(records, true)

    expect([r1.status, r1.answers, r2.answers]).toEqual(['lost', q1.sent, q2.sent])
  })
})

test("a worker's task is printed as from its parent, and its result only as to its parent", () => {
  const turn = [
    { type: 'turn.start', from: 'boss' },
    { type: 'message.user', source: 'user', text: 'task' },
    { type: 'message.assistant', text: 'done' },
    { type: 'turn.end', status: 'completed' },
  ]
  const records = stamped(turn.map((fields) => ({ ...fields, agent: 'ann' })))

  const lines = records.map(linePrinter(records, findTaskArrows(records)))

  expect(lines.slice(1).map((line) => /(<-|->) .*/.exec(line)?.[0])).toEqual(['<- boss', '-> boss', undefined])
})
