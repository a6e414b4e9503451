import { formatValue } from '../../base/format.ts'
import { isObject } from '../../base/options.ts'
import { formatEvent } from '../../events/format.ts'
import { matches } from '../../events/pattern.ts'
import type { TroupeEvent } from '../../events/types.ts'

// These say what an event is. The others say who did it, or how.
const WEIGHTS: Readonly<Record<string, number>> = { type: 100, name: 10, text: 1.5 }

/** The position of the event that comes closest to a pattern, among those at `positions`. The first wins a tie. */
export function nearest(
  events: readonly unknown[],
  pattern: unknown,
  positions: readonly number[],
): number | undefined {
  const distance = (at: number): number =>
    Object.keys(differences(events[at], pattern)).reduce(
      (sum, key) => sum + (Object.hasOwn(WEIGHTS, key) ? (WEIGHTS[key] as number) : 1),
      isMatch(events[at], pattern) ? 0 : 1,
    )
  return positions.map((at) => ({ at, far: distance(at) })).sort((a, b) => a.far - b.far)[0]?.at
}

/** One line, with what the pattern wanted beside each field that differs. */
export function describeEvent(event: unknown, pattern?: unknown): string {
  const isEvent = isObject(event) && typeof event.type === 'string' && typeof (event.text ?? '') === 'string'
  if (!isEvent || event.text === null) return formatValue(event)
  const { type: _, agent, ...wanted } = differences(event, pattern)
  const note = agent === undefined ? '' : ` (wanted ${formatValue(agent)})`
  const actor = typeof event.agent === 'string' ? event.agent : note && 'nobody'
  return `${actor && `${actor}${note}  `}${formatEvent(event as unknown as TroupeEvent, wanted)}`
}

function differences(event: unknown, pattern: unknown): Record<string, unknown> {
  if (!isObject(pattern)) return {}
  const fields = isObject(event) ? event : {}
  return Object.fromEntries(Object.entries(pattern).filter(([key, value]) => !isMatch(fields[key], value)))
}

// This only words a failure, so a predicate that throws on some other event must not hide that failure.
function isMatch(value: unknown, pattern: unknown): boolean {
  try {
    return matches(value, pattern)
  } catch {
    return false
  }
}
