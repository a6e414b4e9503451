import { inspect } from 'node:util'
import { COMMON_FIELDS } from './fields.ts'
import type { TroupeEvent } from './types.ts'

const WIDTH = 160
const LEFT_OUT = [...COMMON_FIELDS, 'text', 'request', 'details', 'callId', 'toolCalls']

/** One line: the type, the fields and the text. `wanted` adds what a pattern expected to the fields that differ. */
export function formatEvent(event: TroupeEvent, wanted: Record<string, unknown> = {}): string {
  const note = (key: string): string => (key in wanted ? ` (wanted ${formatValue(wanted[key])})` : '')
  const keys = new Set([...Object.keys(event).filter((key) => !LEFT_OUT.includes(key)), ...Object.keys(wanted)])
  const fields = [...keys]
    .filter((key) => key !== 'text' && (key in wanted || Reflect.get(event, key) !== undefined))
    .map((key) => `${key}: ${shorten(formatValue(Reflect.get(event, key)))}${note(key)}`)
  const text = 'text' in event && event.text !== undefined ? [quote(event.text) + note('text')] : []
  return [event.type, ...fields, ...text].join('  ')
}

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

function shorten(text: string): string {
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
