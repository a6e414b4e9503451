// Reads the history of a troupe that is running.
import type { Member } from '../driver/rest.ts'
import type { Subject } from '../driver/subject.ts'
import { isChatter } from '../events/fields.ts'
import { abortable } from '../process/deadline.ts'
import type { TraceRecord } from '../trace/format.ts'
import { type History, readHistory } from './history.ts'

/** The history so far. The session logs tell which deliveries a crash has erased. */
export async function observe(subject: Subject): Promise<History> {
  // Before the logs are read, so that they hold all of it.
  const records = [...subject.stage.recorder.story]
  const erased = new Set((await Promise.all(subject.members.map((member) => findErased(member, records)))).flat())
  return readHistory(records, erased)
}

/** Resolves when the troupe has logged something, or a call has ended, since the history was read. */
export async function nextChange({ stage }: Subject, { records }: History, signal: AbortSignal): Promise<void> {
  if ((stage.recorder.story.at(-1)?.seq ?? -1) > (records.at(-1)?.seq ?? -1)) return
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
  // A host without a log leaves nothing to go by but what it reported.
  const log = await member.sessionLog().catch(() => undefined)
  if (!log) return []
  return [...Map.groupBy(seen, ({ text }) => text)].flatMap(([text, copies]) => {
    const logged = log.filter((event) => event.type === 'message.user' && event.text === text).length
    return copies.slice(0, Math.max(0, copies.length - logged)).filter(({ seq }) => seq < crash.seq)
  })
}
