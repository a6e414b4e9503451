// What each value in a step may be. Steps from builders and steps from files are both held to these rules.
import { aBoolean, type Rule, STRING } from '../../src/base/checks.ts'
import { isIntegerFrom, isRecord } from '../../src/base/values.ts'

const integer = (min: number, max: number): Rule => [
  `an integer from ${min} to ${max}`,
  (value) => isIntegerFrom(value, min, max),
]
const atLeast = (min: number, expected: string): Rule => [
  expected,
  (value) => Number.isFinite(value) && (value as number) >= min,
]

export const NAME: Rule = ['a string that is not empty', (value) => typeof value === 'string' && value !== '']
export const COUNT: Rule = ['a positive integer', (value) => isIntegerFrom(value, 1)]
export const STATUS = integer(400, 599)
export const WEIGHT = atLeast(Number.MIN_VALUE, 'a number above 0')

const DURATION: Rule = ['whole milliseconds from 0 to 3600000', (value) => isIntegerFrom(value, 0, 3_600_000)]
const TOKENS: Rule = ['a whole number of tokens', (value) => isIntegerFrom(value, 0)]
const usage: Rule = ['an object such as { input: 1000, output: 10 }', isRecord]

export const USAGE = { input: TOKENS, output: TOKENS, cacheRead: TOKENS, cacheWrite: TOKENS }

/** The options of each type of step that has any. */
export const OPTIONS = {
  text: { allowMismatch: aBoolean, usage },
  reasoning: { usage },
  refusal: { usage },
  toolCall: { allowUnoffered: aBoolean, usage },
  httpError: { message: STRING, code: STRING, retryAfter: atLeast(0, 'a number of seconds') },
  disconnect: { afterChunks: integer(0, 10_000), reset: aBoolean },
  repeat: { times: COUNT, optional: aBoolean },
  'fault.refused': { ms: DURATION },
  'fault.slow': { firstTokenMs: DURATION, tokensPerSecond: atLeast(0.01, 'a number from 0.01 up') },
  'fault.mix': { seed: integer(0, 2 ** 32 - 1) },
}

/** The fields of a `when()` that hold one pattern each. */
export const MATCH_FIELDS = ['text', 'toolResult', 'system', 'model', 'session', 'side']
