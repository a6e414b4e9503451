import { formatValue } from '../base/format.ts'
import { type Evidence, nearestEvent } from './evidence.ts'
import { checkPattern, matches } from './pattern.ts'
import { findPatternFlaw } from './pattern-flaws.ts'
import { positionOf } from './position.ts'
import type { Timeline } from './timeline.ts'
import type { EventOf, EventPattern, TroupeEvent } from './types.ts'

export interface EventWait<P> {
  /** Such as "never logged { type: 'turn.end' }". */
  missing(): string
  nearest(): Evidence
  /** `onFlaw` hears why the pattern proves nothing, and may refuse it by throwing. */
  find(signal: AbortSignal, onFlaw: (flaw: string) => unknown): Promise<EventOf<P>>
}

/** A wait for the first matching event of one agent, or of anyone. The caller gives it a deadline. */
export function eventWait<const P extends EventPattern>(
  timeline: Timeline,
  pattern: P,
  { agent, after }: { agent?: string; after?: TroupeEvent },
): EventWait<P> {
  let start = -1
  return {
    missing: () => `never logged ${formatValue(pattern)}`,
    nearest: () => nearestEvent(timeline.since(start, agent), pattern, !agent),
    async find(signal, onFlaw) {
      checkPattern(pattern)
      start = positionOf(timeline, after)
      const flaw = findPatternFlaw(pattern)
      if (flaw) await onFlaw(flaw)
      return (await timeline.find((event) => matches(event, pattern), { agent, after: start, signal })) as EventOf<P>
    },
  }
}
