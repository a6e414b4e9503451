import { inspect } from 'node:util'
import { unwrapSuppressed } from './suppressed.ts'

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function isIntegerFrom(value: unknown, min: number, max = Number.MAX_SAFE_INTEGER): value is number {
  return Number.isInteger(value) && (value as number) >= min && (value as number) <= max
}

/** A copy of JSON data, with each value that is no list or mapping put through `change`. */
export function mapLeaves(value: unknown, change: (leaf: unknown, key: string) => unknown, key = ''): unknown {
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item, change, key))
  if (!isRecord(value)) return change(value, key)
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, mapLeaves(item, change, name)]))
}

/** One short line for a message. */
export function show(value: unknown, maxStringLength = 80): string {
  return inspect(value, { breakLength: Number.POSITIVE_INFINITY, compact: true, maxArrayLength: 8, maxStringLength })
}

export function messageOf(error: unknown): string {
  const messages = unwrapSuppressed(error).map((each) => (each instanceof Error ? each.message : show(each)))
  return [...new Set(messages)].join('\n\n')
}
