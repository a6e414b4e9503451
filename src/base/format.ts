import { inspect } from 'node:util'

const WIDTH = 160

/** A pattern or a value on one line, as it would be typed. */
export function formatValue(value: unknown): string {
  return inspect(readable(value, 6), { depth: 6, breakLength: Number.POSITIVE_INFINITY, compact: true })
}

export function formatDuration(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${Number((ms / 1000).toFixed(1))} s`
}

export function quote(text: string): string {
  return JSON.stringify(shorten(text))
}

export function shorten(text: string): string {
  return text.length > WIDTH ? `${text.slice(0, WIDTH).toWellFormed()}…` : text
}

function readable(value: unknown, depth: number): unknown {
  const literal = (text: string): unknown => ({ [inspect.custom]: () => text })
  if (typeof value === 'function') return literal(shorten(String(value).replace(/\s+/g, ' ')))
  if (typeof value !== 'object' || value === null || depth === 0) return value
  if ('asymmetricMatch' in value) {
    return literal('sample' in value ? `${String(value)}(${formatValue(value.sample)})` : String(value))
  }
  if (Array.isArray(value)) return value.map((item) => readable(item, depth - 1))
  if (Object.getPrototypeOf(value) !== Object.prototype) return value
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, readable(item, depth - 1)]))
}
