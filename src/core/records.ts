import { isBackground } from '../events/fields.ts'
import type { Entry, Note } from '../events/timeline.ts'
import type { EventInit } from '../events/types.ts'
import { createLabeller, type Messages } from '../messages/description.ts'
import type { Labels } from '../messages/types.ts'
import type { TroupeInternals } from './internals.ts'

/** An entry of the timeline as one flat object. `t` is its time since the troupe opened. */
export type TimelineRecord = (Note | (EventInit & { agent: string })) & Labels & { seq: number; t: number }

export function toRecord({ seq, time, fact, labels }: Entry, started: number): TimelineRecord {
  const { seq: _seq, time: _time, ...fields } = fact as Note & { seq?: number; time?: number }
  return { seq, t: Math.round((time - started) * 10) / 10, ...fields, ...labels }
}

/** The timeline without output, model traffic and the like. Not redacted. */
export function readRecords({ timeline }: TroupeInternals): TimelineRecord[] {
  return timeline.entries
    .filter(({ fact }) => !isBackground(fact) && !fact.type.startsWith('llm.'))
    .map((entry) => toRecord(entry, timeline.started))
}

/** Stores with each new entry what the test's `messages` option says of it. */
export function labelMessages(troupe: TroupeInternals, messages: Messages): void {
  const label = createLabeller(messages)
  troupe.timeline.subscribeToEntries((entry) => {
    const { type, agent } = entry.fact
    try {
      if (!isBackground(entry.fact)) entry.labels = label(entry.fact)
    } catch (cause) {
      troupe.fail(new Error(`The troupe's \`messages\` option failed on a ${type} of ${agent}: ${cause}`, { cause }))
    }
  })
}
