import { isBackground } from './fields.ts'
import { describeEvent, findNearest } from './nearest.ts'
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
  if (typeof pattern === 'function') return ['Nearest event', []]
  const ofType = [...events.keys()].filter(
    (at) => pattern.type === undefined || matches(events[at]?.type, pattern.type),
  )
  const at = findNearest(events, pattern, ofType.reverse())
  return ['Nearest event', [at === undefined ? 'none of that type' : describeEvent(events[at], pattern, withAgent)]]
}

export function listEvents(label: string, events: readonly TroupeEvent[], withAgent = false): Evidence {
  const shown = events.slice(0, 8).map((event) => describeEvent(event, undefined, withAgent))
  return [label, events.length > shown.length ? [...shown, `and ${events.length - shown.length} more`] : shown]
}

/** What happened last in the sessions and to the processes. */
export function lastEvents(label: string, events: readonly TroupeEvent[], withAgent = false): Evidence {
  const telling = events.filter((event) => !isBackground(event) && !event.type.startsWith('llm.'))
  return listEvents(label, telling.slice(-6), withAgent)
}
