import { formatValue } from '../base/format.ts'
import { ALL_FIELDS, COMMON_FIELDS, FIELDS, OPTIONAL_FIELDS } from './fields.ts'
import type { EventPattern, EventType } from './types.ts'

export function matches(value: unknown, pattern: unknown): boolean {
  if (typeof pattern === 'function') return decide(pattern(value))
  if (typeof pattern !== 'object' || pattern === null) return value === pattern
  // search() ignores lastIndex, so a /g pattern gives the same answer every time.
  if (pattern instanceof RegExp) return typeof value === 'string' && value.search(pattern) !== -1
  if ('asymmetricMatch' in pattern && typeof pattern.asymmetricMatch === 'function') {
    return Boolean(pattern.asymmetricMatch(value))
  }
  if (Array.isArray(pattern)) {
    return (
      Array.isArray(value) && value.length === pattern.length && pattern.every((item, i) => matches(value[i], item))
    )
  }
  if (typeof value !== 'object' || value === null) return false
  // The type goes first, so that a predicate only ever sees fields of the type that it was written for.
  if ('type' in pattern && !matches(Reflect.get(value, 'type'), pattern.type)) return false
  for (const key in pattern) {
    if (key !== 'type' && !matches(Reflect.get(value, key), Reflect.get(pattern, key))) return false
  }
  return true
}

function decide(verdict: unknown): boolean {
  if (verdict instanceof Promise) {
    throw new TypeError('A function in a pattern returned a promise, which would match anything. Make it synchronous.')
  }
  return Boolean(verdict)
}

/** Rejects a pattern that could never match: a wait on it would time out, and its negation would always pass. */
export function checkPattern(pattern: unknown): asserts pattern is EventPattern {
  if (typeof pattern === 'function') return
  if (typeof pattern !== 'object' || pattern === null || Array.isArray(pattern) || pattern instanceof RegExp) {
    throw new TypeError(
      `A pattern must be an object such as { type: 'turn.end' }, or a function. Got ${formatValue(pattern)}.`,
    )
  }
  const type = 'type' in pattern && typeof pattern.type === 'string' ? pattern.type : undefined
  if (type !== undefined && !Object.hasOwn(FIELDS, type)) {
    throw new TypeError(`There is no event type '${type}'. Use one of: ${Object.keys(FIELDS).join(', ')}.`)
  }
  const known: readonly string[] = type ? [...FIELDS[type as EventType], ...COMMON_FIELDS] : ALL_FIELDS
  for (const [key, value] of Object.entries(pattern)) {
    if (!known.includes(key)) {
      throw new TypeError(
        `${type ? `A ${type}` : 'An'} event has no field '${key}'. The fields are: ${known.join(', ')}.`,
      )
    }
    if (value === undefined && !OPTIONAL_FIELDS.includes(key)) {
      throw new TypeError(`The pattern's '${key}' is undefined. Give it a value, or leave it out.`)
    }
  }
}
