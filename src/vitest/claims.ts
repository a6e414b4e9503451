import { formatValue } from '../base/format.ts'
import { type Evidence, listEvents, nearestEvent } from '../events/evidence.ts'
import { checkPattern, matches } from '../events/pattern.ts'
import type { EventPattern, TroupeEvent } from '../events/types.ts'

/** A statement about a run of events, which it is shown one at a time. */
export interface Claim {
  /** The matcher, as it was written. */
  text: string
  patterns: readonly EventPattern[]
  /** It holds when nothing matches. */
  isAbsence?: boolean
  isCount?: boolean
  see(event: TroupeEvent): void
  holds(): boolean
  /** No later event can change the answer. */
  isFinal(): boolean
  /** Says how things stand, to follow the name of the agent or troupe. */
  headline(): string
  evidence(events: readonly TroupeEvent[], withAgent: boolean): Evidence[]
}

export function hasEvent(pattern: EventPattern): Claim {
  checkPattern(pattern)
  let found: TroupeEvent | undefined
  return {
    text: `toHaveEvent(${formatValue(pattern)})`,
    patterns: [pattern],
    see(event) {
      if (!found && matches(event, pattern)) found = event
    },
    holds: () => found !== undefined,
    isFinal: () => found !== undefined,
    headline: () =>
      found ? `logged ${formatValue(pattern)}, and should not have` : `never logged ${formatValue(pattern)}`,
    evidence: (events, withAgent) => [
      found ? listEvents('Event', [found], withAgent) : nearestEvent(events, pattern, withAgent),
    ],
  }
}

export function hasEventsInOrder(patterns: readonly EventPattern[]): Claim {
  if (!Array.isArray(patterns) || patterns.length === 0) {
    throw new TypeError(`toHaveEventsInOrder() takes an array of one or more patterns, got ${formatValue(patterns)}.`)
  }
  for (const pattern of patterns) checkPattern(pattern)
  const found: TroupeEvent[] = []
  const next = (): EventPattern | undefined => patterns[found.length]
  return {
    text: `toHaveEventsInOrder(${formatValue(patterns)})`,
    patterns,
    see(event) {
      if (next() && matches(event, next())) found.push(event)
    },
    holds: () => !next(),
    isFinal: () => !next(),
    headline: () =>
      next()
        ? `never logged ${formatValue(next())}, number ${found.length + 1} of ${patterns.length} in order`
        : 'logged these events in order, and should not have',
    evidence(events, withAgent) {
      const pattern = next()
      if (!pattern) return [listEvents('Events', found, withAgent)]
      const split = events.indexOf(found.at(-1) as TroupeEvent) + 1
      const early = events.slice(0, split).filter((event) => !found.includes(event) && matches(event, pattern))
      return [
        listEvents('Matched', found, withAgent),
        listEvents('Came too early', early, withAgent),
        nearestEvent(events.slice(split), pattern, withAgent),
      ]
    },
  }
}

export function hasEventCount(pattern: EventPattern, count: number): Claim {
  checkPattern(pattern)
  if (!Number.isInteger(count) || count < 0) {
    throw new TypeError(`toHaveEventCount() takes a pattern and a whole number from 0 up, got ${formatValue(count)}.`)
  }
  const found: TroupeEvent[] = []
  const times = (n: number): string => (n === 1 ? 'once' : `${n} times`)
  return {
    text: `toHaveEventCount(${formatValue(pattern)}, ${count})`,
    isAbsence: count === 0,
    isCount: true,
    patterns: [pattern],
    see(event) {
      if (matches(event, pattern)) found.push(event)
    },
    holds: () => found.length === count,
    isFinal: () => found.length > count,
    headline: () =>
      `logged ${formatValue(pattern)} ${times(found.length)}, ${found.length === count ? 'and should not have' : `not ${times(count)}`}`,
    evidence: (events, withAgent) => [
      listEvents('Matched', found, withAgent),
      ...(found.length < count
        ? [
            nearestEvent(
              events.filter((event) => !found.includes(event)),
              pattern,
              withAgent,
            ),
          ]
        : []),
    ],
  }
}
