import { describe, expect, test } from 'vitest'
import { findArrows } from './arrows.ts'
import { call, heard, stamped } from './testing/records.ts'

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
