import { findArrows } from '../trace/arrows.ts'
import type { TraceRecord } from '../trace/format.ts'
import { type GoldenRecord, word } from './lines.ts'

interface Delivery {
  from: string
  /** The sender's session, the receiver and the type of event. Order is only kept within a channel. */
  channel: string
  /** Such as `planner#2`. */
  name: string
}

/** The keys of both maps are the `seq` of a record. */
export interface Mail {
  /** The outcome of a call's message, once for each arrival. */
  sends: Map<number, string[]>
  deliveries: Map<number, Delivery>
}

/** Names each delivery by its sender, and by its place among what that session sent the same way to the same agent. */
export function nameMessages(
  records: readonly TraceRecord[],
  { described, callsUnknownLost }: { described: boolean; callsUnknownLost?: boolean },
  sessionOf: (record: GoldenRecord) => string | undefined,
): Mail {
  const bySeq = new Map(records.map((record) => [record.seq, record as GoldenRecord]))
  const channels = new Map<string, Map<number, number>>()
  const mail: Mail = { sends: new Map(), deliveries: new Map() }
  for (const { kind, from, to, status, sent, delivered = -1 } of findArrows(records, described)) {
    const outcome = `${kind}${to === undefined ? '' : ` to ${word(to)}`} ${callsUnknownLost && status === 'unknown' ? 'lost' : status}`
    mail.sends.set(sent, [...(mail.sends.get(sent) ?? []), outcome].sort())
    if (status === 'refused') continue
    // A result does not queue behind the messages that wait for a turn.
    const way = bySeq.get(delivered)?.type ?? (kind === 'reply' ? 'tool.result' : 'message.user')
    const channel = JSON.stringify([from, sessionOf(bySeq.get(sent) as GoldenRecord), to, way])
    const ordinals = channels.get(channel) ?? new Map<number, number>()
    channels.set(channel, ordinals)
    if (!ordinals.has(sent)) ordinals.set(sent, ordinals.size + 1)
    const name = `${word(from)}#${ordinals.get(sent)}${status === 'duplicate' ? ' duplicate' : ''}`
    // One result can deliver several messages.
    const together = [{ from: word(from), channel, name }, mail.deliveries.get(delivered) ?? []].flat()
    const names = together.flatMap((each) => each.name.split(', ')).sort()
    const [first] = together.sort((a, b) => a.channel.localeCompare(b.channel))
    if (delivered !== -1) mail.deliveries.set(delivered, { ...(first as Delivery), name: names.join(', ') })
  }
  return mail
}
