import { formatEvent } from './format.ts'
import type { Timeline } from './timeline.ts'
import type { TroupeEvent } from './types.ts'

/** The log that each event of `sessionLog()` came from. Its `seq` counts in that log, not on the timeline. */
const logs = new WeakMap<TroupeEvent, readonly TroupeEvent[]>()

export function rememberLog(log: TroupeEvent[]): TroupeEvent[] {
  // A copy, because the test may sort or shorten its array.
  const copy = [...log]
  for (const event of log) logs.set(event, copy)
  return log
}

export function isFromLog(event: TroupeEvent): boolean {
  return logs.has(event)
}

/** The `seq` on the timeline of the last event that the option `after` leaves out, or -1 if it leaves out none. */
export function positionOf(timeline: Timeline, after: TroupeEvent | undefined): number {
  if (after === undefined) return -1
  const log = logs.get(after)
  const seq = log ? lastTwin(timeline.of(after.agent), log.slice(0, log.indexOf(after) + 1)) : ownSeq(timeline, after)
  if (seq !== undefined) return seq
  throw new TypeError(
    `\`after\` is not on this troupe's timeline: ${formatEvent(after)}\nGive it an event from \`events\`, waitFor() or sessionLog() of this troupe, and not a copy.`,
  )
}

function ownSeq(timeline: Timeline, { seq, time, type }: TroupeEvent): number | undefined {
  const there = timeline.events.findLast((event) => event.seq <= seq)
  // The middle of a flood of output is not kept.
  if (there?.seq !== seq) return type === 'output' || seq < 0 ? seq : undefined
  return time === undefined || time === there.time ? seq : undefined
}

/** The n-th event of a kind in the log is the n-th of that kind on the timeline. */
function lastTwin(live: readonly TroupeEvent[], logged: readonly TroupeEvent[]): number | undefined {
  const byKind = Map.groupBy(live, kindOf)
  const twins = logged.flatMap((event) => byKind.get(kindOf(event))?.shift()?.seq ?? [])
  return twins.length === 0 ? undefined : twins.reduce((a, b) => Math.max(a, b))
}

function kindOf(event: TroupeEvent): string {
  const identity = 'callId' in event ? event.callId : 'text' in event ? event.text : ''
  return `${event.session} ${event.type} ${identity}`
}
