import { formatValue } from '../../base/format.ts'
import { messageOf } from '../../base/values.ts'
import { describeEvent } from '../../events/nearest.ts'
import { matches } from '../../events/pattern.ts'

/** A function in a pattern threw, so nobody knows whether the event fits. */
export class PredicateError extends Error {
  readonly event: unknown

  constructor(pattern: unknown, event: unknown, cause: unknown) {
    super(
      `A function in the pattern ${formatValue(pattern)} threw: ${messageOf(cause)}\nOn the event: ${describeEvent(event)}`,
      { cause },
    )
    this.event = event
  }
}

/** Whether an event matches a pattern. The pattern's functions are only called if all its other parts match. */
export function fits(event: unknown, pattern: unknown): boolean {
  try {
    return matches(event, withoutFunctions(pattern)) && matches(event, pattern)
  } catch (cause) {
    throw new PredicateError(pattern, event, cause)
  }
}

function withoutFunctions(pattern: unknown): unknown {
  if (typeof pattern === 'function') return () => true
  if (Array.isArray(pattern)) return pattern.map(withoutFunctions)
  if (typeof pattern !== 'object' || pattern === null || pattern instanceof RegExp || 'asymmetricMatch' in pattern)
    return pattern
  return Object.fromEntries(Object.entries(pattern).map(([key, value]) => [key, withoutFunctions(value)]))
}
