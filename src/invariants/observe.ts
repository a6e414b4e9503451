// Reads the history of a troupe that is running.
import type { Member } from '../driver/rest.ts'
import type { Subject } from '../driver/subject.ts'
import { isChatter } from '../events/fields.ts'
import { readHistory } from '../messages/history.ts'
import type { History } from '../messages/types.ts'
import { abortable } from '../process/deadline.ts'
import type { TraceRecord } from '../trace/format.ts'

/** The history so far. The session logs tell which deliveries a crash has erased. */
export async function observe(subject: Subject): Promise<History> {
  // The records are copied before the logs are read, so that no record is newer than a log.
  const records = [...subject.stage.recorder.story]
  const erased = await Promise.all(subject.members.map((member) => findErased(member, records)))
  return readHistory(records, { erased: new Set(erased.flat().map(({ seq }) => seq)) })
}

/** Resolves when the troupe has logged something, or a call has ended, since the history was read. */
export async function nextChange({ stage }: Subject, { lastSeq }: History, signal: AbortSignal): Promise<void> {
  if ((stage.recorder.story.at(-1)?.seq ?? -1) > lastSeq) return
  const over = new AbortController()
  const event = stage.timeline.find((each) => !isChatter(each), { after: stage.timeline.head, signal: over.signal })
  const calls = [...stage.pending].flatMap(({ kind, settled }) => (kind === 'work' ? settled : []))
  await abortable(Promise.race([event, ...calls]), signal).finally(() => over.abort())
}

// A host reports a message before it has written it. If it dies in between, the plugin is right to deliver it again.
async function findErased(member: Member, records: readonly TraceRecord[]): Promise<TraceRecord[]> {
  const own = records.filter(({ agent }) => agent === member.name)
  const crash = own.findLast(({ type }) => type === 'process.exit')
  const seen = own.flatMap((record) =>
    record.type === 'message.user' && record.delivers !== undefined && record.session === member.lifecycle.session
      ? record
      : [],
  )
  if (!crash || !seen.some(({ seq }) => seq < crash.seq)) return []
  // If the host keeps no log, every arrival that it reported counts.
  const log = await member.sessionLog().catch(() => undefined)
  if (!log) return []
  return [...Map.groupBy(seen, ({ text }) => text)].flatMap(([text, copies]) => {
    const logged = log.filter((event) => event.type === 'message.user' && event.text === text).length
    return copies.slice(0, Math.max(0, copies.length - logged)).filter(({ seq }) => seq < crash.seq)
  })
}
