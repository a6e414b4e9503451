// Finds and describes the event that came closest to a pattern, for the message of a failure. An eval's events come
// from a model's own report and can have any shape, so nothing here assumes one.
import { formatValue } from '../base/format.ts'
import { formatEvent } from './format.ts'
import { matches } from './pattern.ts'
import type { TroupeEvent } from './types.ts'

// A wrong type or name makes it another event altogether. The right text from the wrong source is closer than the
// right source with other text. Every other field weighs 1.
const WEIGHTS = new Map([
  ['type', 100],
  ['name', 10],
  ['text', 1.5],
])
// A field with another value is closer than one that is missing.
const MISSING = 0.1

/** The position of the closest event among those at `positions`. The first of them wins a tie. */
export function findNearest(
  events: readonly unknown[],
  pattern: unknown,
  positions: readonly number[],
): number | undefined {
  const distance = (event: unknown): number =>
    Object.keys(unmetFields(event, pattern)).reduce(
      (sum, key) => sum + (WEIGHTS.get(key) ?? 1) + (key in fieldsOf(event) ? 0 : MISSING),
      isMatch(event, pattern) ? 0 : 1,
    )
  return positions.map((at) => ({ at, distance: distance(events[at]) })).sort((a, b) => a.distance - b.distance)[0]?.at
}

/** One line, with what the pattern wanted beside each field that differs. */
export function describeEvent(event: unknown, pattern?: unknown, withAgent = true): string {
  const fields = fieldsOf(event)
  if (typeof fields.type !== 'string' || !['string', 'undefined'].includes(typeof fields.text))
    return formatValue(event)
  const { type: _, agent, ...wanted } = unmetFields(event, pattern)
  const note = agent === undefined ? '' : ` (wanted ${formatValue(agent)})`
  const name = typeof fields.agent === 'string' ? fields.agent : undefined
  const actor = note || (withAgent && name) ? `${name ?? 'nobody'}${note}  ` : ''
  return actor + formatEvent(event as TroupeEvent, wanted)
}

function unmetFields(event: unknown, pattern: unknown): Record<string, unknown> {
  const fields = fieldsOf(event)
  return Object.fromEntries(Object.entries(fieldsOf(pattern)).filter(([key, value]) => !isMatch(fields[key], value)))
}

function fieldsOf(value: unknown): Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {}
}

// A predicate may throw here, because it also gets events whose other fields do not match. The check has already
// failed by now, and that error must not replace its message.
function isMatch(value: unknown, pattern: unknown): boolean {
  try {
    return matches(value, pattern)
  } catch {
    return false
  }
}
