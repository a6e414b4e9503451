import { expect, test } from 'vitest'
import { withUnloggedCalls } from './unlogged.ts'

// A name with ! is a call that failed.
const served = (word) => ({ actor: 'a', name: word[0], args: {}, text: '', isError: word.endsWith('!') })
const logged = (word, callId) => [
  { type: 'tool.call', name: word[0], args: { mended: true }, callId },
  { type: 'tool.result', callId, isError: word.endsWith('!') },
]

test.for([
  ['a b', 'a b', 'a b'],
  ['a b', 'b a', 'a b'],
  ['a b', 'b a b', 'b a b'],
  ['x a', 'a b', 'x a b'],
  ['a! b', 'a b', 'a a b'],
])('a log of %j, when %j were served, becomes %j', ([log, calls, wanted]) => {
  const said = { type: 'message.assistant' }
  const events = withUnloggedCalls([...log.split(' ').flatMap(logged), said], calls.split(' ').map(served))

  expect(events.flatMap(({ type, name }) => (type === 'tool.call' ? name : [])).join(' ')).toBe(wanted)
  expect(events.at(-1)).toBe(said)
})
