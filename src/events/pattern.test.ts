import { expect, test } from 'vitest'
import { formatValue } from '../base/format.ts'
import { matches } from './pattern.ts'

const event = { type: 'tool.call', name: 'send', args: { to: ['a', 'b'], n: 1, none: null } }

test.for([
  [{}, true],
  [{ name: 'send' }, true],
  [{ name: 'sen' }, false],
  [{ name: /^se/ }, true],
  [{ args: { n: /1/ } }, false],
  [{ args: { n: 1, none: null } }, true],
  [{ args: { none: {} } }, false],
  [{ args: { missing: undefined } }, true],
  [{ args: { n: undefined } }, false],
  [{ args: { to: ['a', /b/] } }, true],
  [{ args: { to: ['a'] } }, false],
  [{ args: { to: expect.arrayContaining(['b']) } }, true],
  [{ name: expect.any(Number) }, false],
  [{ args: ({ n }) => n > 1 }, false],
  [{ text: (text) => text.length > 0, type: 'message.user' }, false],
])('%o matches: %s', ([pattern, expected]) => {
  expect(matches(event, pattern)).toBe(expected)
})

test('a global RegExp gives the same answer every time', () => {
  const pattern = { name: /send/g }
  expect([matches(event, pattern), matches(event, pattern)]).toEqual([true, true])
})

test('an async predicate is refused', () => {
  expect(() => matches(event, async () => false)).toThrow(/returned a promise/)
})

test('a pattern prints as it was typed', () => {
  expect(formatValue({ text: /a/i, name: expect.stringContaining('x'), n: (n) => n > 1 })).toBe(
    "{ text: /a/i, name: StringContaining('x'), n: (n) => n > 1 }",
  )
})
