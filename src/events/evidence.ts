import { isBackground } from './fields.ts'
import { formatEvent } from './format.ts'
import { matches } from './pattern.ts'
import type { EventPattern, TroupeEvent } from './types.ts'

/** A labelled block under the headline of a failure. One with no lines is left out. */
export type Evidence = readonly [label: string, lines: readonly string[]]

const INDENT = 16

export function formatFailure(headline: string, evidence: readonly Evidence[]): string {
  const blocks = evidence.flatMap(([label, lines]) =>
    lines.map((line, index) => (index === 0 ? `${label}: ` : '').padEnd(INDENT) + line),
  )
  return blocks.length === 0 ? headline : `${headline}\n\n${blocks.join('\n')}`
}

/** The event that came closest to a pattern, with the fields in which it differs. */
export function nearestEvent(events: readonly TroupeEvent[], pattern: EventPattern, withAgent = false): Evidence {
  let best: { event: TroupeEvent; wanted: Record<string, unknown>; distance: number } | undefined
  if (typeof pattern === 'function') return ['Nearest event', []]
  for (const event of events) {
    if (pattern.type !== undefined && !matches(event.type, pattern.type)) continue
    const missed = Object.entries(pattern).filter(([key, value]) => !fieldMatches(Reflect.get(event, key), value))
    // The right text from the wrong source is closer than the right source with other text.
    const distance = missed.length + (missed.some(([key]) => key === 'text') ? 0.5 : 0)
    if (!best || distance <= best.distance) best = { event, wanted: Object.fromEntries(missed), distance }
  }
  return ['Nearest event', [best ? line(best.event, withAgent, best.wanted) : 'none of that type']]
}

export function listEvents(label: string, events: readonly TroupeEvent[], withAgent = false): Evidence {
  const shown = events.slice(0, 8).map((event) => line(event, withAgent))
  return [label, events.length > shown.length ? [...shown, `and ${events.length - shown.length} more`] : shown]
}

/** What happened last in the sessions and to the processes. */
export function lastEvents(label: string, events: readonly TroupeEvent[], withAgent = false): Evidence {
  const telling = events.filter((event) => !isBackground(event) && !event.type.startsWith('llm.'))
  return listEvents(label, telling.slice(-6), withAgent)
}

function line(event: TroupeEvent, withAgent: boolean, wanted?: Record<string, unknown>): string {
  return `${withAgent ? `${event.agent}  ` : ''}${formatEvent(event, wanted)}`
}

// A predicate may count on the fields before it having matched. Here they may not have.
function fieldMatches(value: unknown, pattern: unknown): boolean {
  try {
    return matches(value, pattern)
  } catch {
    return false
  }
}
