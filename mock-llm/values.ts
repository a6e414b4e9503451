import { inspect } from 'node:util'

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function isIntegerFrom(value: unknown, min: number, max = Number.MAX_SAFE_INTEGER): value is number {
  return Number.isInteger(value) && (value as number) >= min && (value as number) <= max
}

/** One short line for a message. */
export function show(value: unknown, maxStringLength = 80): string {
  return inspect(value, { breakLength: Number.POSITIVE_INFINITY, compact: true, maxArrayLength: 8, maxStringLength })
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : show(error)
}
