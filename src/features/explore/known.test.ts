import { expect, test } from 'vitest'
import { isKnownAs } from './known.ts'
import { postSystem } from './testing/post.ts'
import { checkSystem } from './validate.ts'

const plan = checkSystem(postSystem({}, { agents: { a: {}, b: {}, c: {} }, helpers: { hub: 'hub' } }))

/** 'kill b, a>b' is a kill and a send. The message that failed has a `!`. */
const parse = (text) =>
  text.split(', ').map((part, index) => {
    const [, on, peer, mark] = /^(\w)>(\w)(!?)$/.exec(part) ?? []
    const [action, target] = part.split(' ')
    return on ? { do: 'send', on, peer, text: mark ? 'lost' : `m${index}` } : { do: action, on: target }
  })
const isLike = (known, run, { message, ...suspect } = {}) =>
  isKnownAs(
    { reason: 'x', broken: 'delivery', steps: parse(known), message },
    { guarantee: 'delivery', claim: 'never arrived', keys: ['lost'], ...suspect },
    parse(run),
    plan,
  )

test.for([
  ['hold b, a>b, a>b, stop b', 'c>a, hold c, a>b, b>c!, kill a, stop c, restart c', true],
  ['hold b, a>b, stop b', 'hold b, a>b!, kill b', true],
  ['hold b, a>b, kill b', 'hold b, a>b!, stop b', false],
  ['hold b, a>b, stop b', 'hold b, release b, a>b!, stop b', false],
  ['hold b, a>b, stop b', 'hold b, a>b!, release b, hold b, stop b', false],
  ['hold b, a>b, stop b', 'hold b, a>b, a>c!, stop b', false],
  ['hold b, a>b, stop b', 'hold b, a>b!, stop c', false],
  ['kill b, a>b, kill hub', 'kill c, b>c!, kill hub', true],
  ['kill b, a>b, kill hub', 'kill c, b>c!, kill a', false],
  ['kill b, a>b, kill hub', 'kill c, restart c, b>c!, kill hub', false],
])('after %s, the run %s is known: %s', ([known, run, isKnown]) => {
  expect(isLike(known, run)).toBe(isKnown)
})

test('the guarantee, the text and the receiver of a broadcast count', () => {
  expect(isLike('kill b, a>b', 'kill b, a>b!', { guarantee: 'order' })).toBe(false)
  expect(isLike('kill b, a>b', 'kill b, a>b!', { message: /twice/ })).toBe(false)
  expect(isLike('kill b, a>b', 'kill b, a>b!', { message: 'never' })).toBe(true)
  expect(isLike('kill b, a>b', 'kill c, a>b!', { receiver: 'c' })).toBe(true)
  expect(isLike('kill b, a>b', 'kill b, a>b!', { receiver: 'c' })).toBe(false)
})
