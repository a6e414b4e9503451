import { isIntegerFrom, isRecord, show } from '../../src/base/values.ts'

/** A body that is not a request of its wire format. */
export class MalformedRequest extends Error {
  constructor(field: string, expected: string, value: unknown) {
    super(`Expected ${field} to be ${expected}, but got ${show(value)}.`)
  }
}

export function asRecord(value: unknown, field: string): Record<string, unknown> {
  if (isRecord(value)) return value
  throw new MalformedRequest(field, 'an object', value)
}

export function asArray(value: unknown, field: string): unknown[] {
  if (Array.isArray(value)) return value
  throw new MalformedRequest(field, 'an array', value)
}

export function asString(value: unknown, field: string): string {
  if (typeof value === 'string') return value
  throw new MalformedRequest(field, 'a string', value)
}

/** How many alternative replies a request asks for. */
export function asCount(value: unknown, field: string, max: number): number {
  if (isIntegerFrom(value ?? 1, 1, max)) return (value ?? 1) as number
  throw new MalformedRequest(field, `an integer from 1 to ${max}`, value)
}
