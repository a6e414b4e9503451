import { expect, test } from 'vitest'
import * as api from '../index.ts'

const { fault, httpError, reasoning, refusal, reply, startMockLlm, text, toolCall } = api
const hi = text('hi')

test.for(
  Object.entries({
    text: ['a', {}],
    reasoning: ['a', {}],
    refusal: ['a', {}],
    toolCall: ['a', {}, {}],
    repeat: [hi, {}],
    httpError: [500, {}],
    disconnect: [{}],
    stall: [],
    gate: [hi],
    'fault.contextOverflow': [],
    'fault.malformedJson': [],
    'fault.empty': [],
    'fault.refused': [{}],
    'fault.unterminated': [hi],
    'fault.length': [hi],
    'fault.contentType': ['a/b', hi],
    'fault.slow': [{}, hi],
  }),
)('%s refuses an argument too many', ([name, args]) => {
  const build = name.split('.').reduce((owner, key) => owner[key], api)
  expect(() => build(...args, 500)).toThrow(new RegExp(`^${name}\\(.*expected no more arguments, but got 500`))
})

test('a builder can be given to map()', () => {
  expect(['a', 'b'].map(text)).toEqual([text('a'), text('b')])
  expect([hi].map(fault.length)).toEqual([fault.length(hi)])
})

test.for([
  [text('a', 'b'), "expected an object with any of allowMismatch, usage, but got 'b'"],
  [reasoning('a', { tokens: 5 }), "but got 'tokens'"],
  [text('a', { usage: { prompt_tokens: 5 } }), 'script[0].usage: expected any of input, output, cacheRead, cacheWrite'],
  [toolCall('a', {}, { usage: { input: -1 } }), 'a whole number of tokens'],
  [text('a', { usage: { input: 5, cacheRead: 6 } }), 'an input of at least 6'],
  [reply(text('a', { usage: {} }), text('b', { usage: {} })), 'usage on one part'],
  [reply(refusal('a'), hi), 'parts[0]: expected text()'],
  [reply(hi, httpError(429, { retryAfter: 1 })), 'no retryAfter'],
])('%j is refused', async ([step, words]) => {
  await expect(startMockLlm({ script: [step] })).rejects.toThrow(words)
})
