// Reads the history of a troupe that is running.

import { abortable } from '../../base/deadline.ts'
import { readSessionLog } from '../../core/agent/session-log.ts'
import type { AgentInternals, TroupeInternals } from '../../core/internals.ts'
import { readRecords, type TimelineRecord } from '../../core/records.ts'
import { isBackground } from '../../events/fields.ts'
import { keysOf } from '../../messages/arrivals.ts'
import { readHistory } from '../../messages/history.ts'
import type { History } from '../../messages/types.ts'

/** The history so far. The session logs tell which deliveries a crash has erased. */
export async function observe(troupe: TroupeInternals): Promise<History> {
  // The records are copied before the logs are read, so that no record is newer than a log.
  const records = readRecords(troupe)
  const erased = await Promise.all([...troupe.agents.values()].map((agent) => findErased(troupe, agent, records)))
  return readHistory(records, { erased: new Set(erased.flat().map(({ seq }) => seq)) })
}

/** Resolves when the troupe has logged something, or a call has ended, since the history was read. */
export async function nextChange(troupe: TroupeInternals, { lastSeq }: History, signal: AbortSignal): Promise<void> {
  if ((readRecords(troupe).at(-1)?.seq ?? -1) > lastSeq) return
  const over = new AbortController()
  const event = troupe.timeline.find((each) => !isBackground(each), {
    after: troupe.timeline.head,
    signal: over.signal,
  })
  const calls = troupe.workInFlight.map(({ settled }) => settled)
  await abortable(Promise.race([event, ...calls]), signal).finally(() => over.abort())
}

// A host reports a message before it has written it. If it dies in between, the plugin is right to deliver it again.
async function findErased(
  troupe: TroupeInternals,
  receiver: AgentInternals,
  records: readonly TimelineRecord[],
): Promise<TimelineRecord[]> {
  const own = records.filter(({ agent }) => agent === receiver.name)
  const crash = own.findLast(({ type }) => type === 'process.exit')
  const seen = own.flatMap((record) =>
    record.type === 'message.user' && keysOf(record).length > 0 && record.session === receiver.session ? record : [],
  )
  if (!crash || !seen.some(({ seq }) => seq < crash.seq)) return []
  // If the host keeps no log, every arrival that it reported counts.
  const log = await readSessionLog(troupe, receiver).catch(() => undefined)
  if (!log) return []
  return [...Map.groupBy(seen, ({ text }) => text)].flatMap(([text, copies]) => {
    const logged = log.filter((event) => event.type === 'message.user' && event.text === text).length
    return copies.slice(0, Math.max(0, copies.length - logged)).filter(({ seq }) => seq < crash.seq)
  })
}
