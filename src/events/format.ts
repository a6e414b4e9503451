import { formatValue, quote, shorten } from '../base/format.ts'
import { COMMON_FIELDS } from './fields.ts'
import type { TroupeEvent } from './types.ts'

const LEFT_OUT = [...COMMON_FIELDS, 'text', 'request', 'details', 'mcp', 'callId', 'toolCalls', 'host', 'version']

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
