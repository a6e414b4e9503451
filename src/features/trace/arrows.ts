import { firstArrivals } from '../../messages/arrivals.ts'
import { readHistory } from '../../messages/history.ts'
import type { Message, MessageKind } from '../../messages/types.ts'
import type { Trace, TraceRecord } from './format.ts'

/** One arrival of a message, or a message that has none. `sent` and `delivered` are the `seq` of records. */
export interface Arrow {
  kind: MessageKind
  from: string
  to?: string
  text: string
  /** `duplicate`: a further arrival of a message at one agent. */
  status: Message['outcome'] | 'duplicate'
  sent: number
  delivered?: number
  /** For a reply, the `sent` of the ask that it answers. */
  answers?: number
  guess: boolean
}

/** The arrows of a stored trace, in the order of sending. */
export function traceArrows({ header, records, status }: Trace): Arrow[] {
  const isCut = status === 'unfinished' && !records.some(({ type }) => type === 'failure')
  const messages = findArrows(withoutTeardown(records), header.described, isCut)
  return [...messages, ...findTaskArrows(records)].sort((one, other) => one.sent - other.sent)
}

export function findArrows(records: readonly TraceRecord[], described: boolean, isCut = false): Arrow[] {
  return readHistory(records, { described, isCut }).messages.flatMap((message): Arrow[] => {
    const { kind, from, to, key, call, ask, arrivals, outcome, isGuess } = message
    const arrow = { kind, from, to, text: key, status: outcome, sent: call.seq, answers: ask?.call.seq, guess: isGuess }
    if (arrivals.length === 0) return [arrow]
    const first = firstArrivals(message)
    return arrivals.map((arrival) => {
      const status = first.includes(arrival) ? 'delivered' : 'duplicate'
      return { ...arrow, to: arrival.agent, status, delivered: arrival.seq }
    })
  })
}

/** For each turn of a worker, an arrow for the task from its parent and, if the turn is completed, one for the result. */
export function findTaskArrows(records: readonly TraceRecord[]): Arrow[] {
  const arrows: Arrow[] = []
  const turns = new Map<
    string,
    { parent: string; sent: number; hasTask?: boolean; said?: { seq: number; text: string } }
  >()
  const delivery = { status: 'delivered', guess: false } as const
  for (const record of records) {
    const { seq, agent = '' } = record
    const key = `${agent}/${'session' in record && record.session}`
    if (record.type === 'turn.start' && record.from) turns.set(key, { parent: record.from, sent: seq })
    const turn = turns.get(key)
    if (!turn) continue
    const { parent, sent, said } = turn
    if (record.type === 'message.assistant') turn.said = record
    if (record.type === 'message.user' && record.source === 'user' && !turn.hasTask) {
      arrows.push({ ...delivery, kind: 'ask', from: parent, to: agent, text: record.text, sent, delivered: seq })
      turn.hasTask = true
    }
    if (record.type !== 'turn.end') continue
    const result = { ...delivery, kind: 'reply', from: agent, to: parent, delivered: seq, answers: sent } as const
    if (record.status === 'completed' && said) arrows.push({ ...result, text: said.text, sent: said.seq })
    turns.delete(key)
  }
  return arrows
}

// The troupe stops every agent once the test is over. Those exits must not excuse a loss.
function withoutTeardown(records: readonly TraceRecord[]): TraceRecord[] {
  const failure = records.find(({ type }) => type === 'failure')
  const lastAction = failure ?? records.findLast(({ type }) => type.startsWith('call.') || type === 'tool.call')
  // A kill is the one way in which a test ends an agent without a record after the exit.
  const isKilled = ({ agent }: TraceRecord): boolean => {
    const last = records.findLast((each) => each.agent === agent && ['fault', 'process.start'].includes(each.type))
    return last?.type === 'fault' && last.kind === 'kill'
  }
  return records.filter(
    (each) => each.type !== 'process.exit' || !each.expected || each.seq < (lastAction?.seq ?? -1) || isKilled(each),
  )
}
