import { expect, test } from 'vitest'
import { findOpen } from './open-work.ts'

const openAfter = (...events) => findOpen(events.map((event) => ({ agent: 'a', ...event }))).map(({ type }) => type)
const [start, exit] = [{ type: 'process.start' }, { type: 'process.exit' }]
const turn = (session) => [
  { type: 'turn.start', session },
  { type: 'tool.call', session, callId: session },
]

test('the end of a turn closes what began in it, and nothing else', () => {
  const ask = { type: 'permission.ask', session: 's', id: '1' }
  expect(openAfter(ask, ...turn('s'), { type: 'turn.end', session: 's' })).toEqual(['permission.ask'])
})

test('an exit closes everything, unless another launch of the pool runs', () => {
  expect(openAfter(start, ...turn('s'), exit)).toEqual([])
  expect(openAfter(start, start, ...turn('s'), exit)).toEqual(['turn.start', 'tool.call'])
})
