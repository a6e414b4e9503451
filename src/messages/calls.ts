// Reads the calls that send messages, and those that give a roster.
import { callIdOf } from './description.ts'
import { guessMessage } from './guess.ts'
import type { Arrival, History, Labels, Message, MessageRecord } from './types.ts'

const CALL_STATES = { refused: 'failed', accepted: 'acknowledged', reply: 'acknowledged', unknown: 'unknown' } as const

/** Adds the messages and the rosters to the history. Returns the call of each result. */
export function readCalls(history: History, described: boolean): Map<Arrival, Message['call']> {
  const { records, agents, messages, rosters } = history
  const byId = new Map<string, { call: Message['call']; sent: Message[] }>()
  const byResult = new Map<Arrival, Message['call']>()
  const away = new Set<string>(records.flatMap(({ type, agent }) => (type === 'process.start' ? agent : [])))
  for (const record of records) {
    if (record.type === 'tool.call') {
      const sends = described ? record.sends : guessMessage(record, agents)
      const sent = sends ? toMessages(record, sends, history, described) : []
      for (const message of sent) if (sends?.broadcast) message.isOptional = away.has(message.to as string)
      messages.push(...sent)
      byId.set(callIdOf(record), { call: record, sent })
    } else if (record.type === 'tool.result') {
      const { call, sent = [] } = byId.get(callIdOf(record)) ?? {}
      if (call) byResult.set(record, call)
      if (call && record.lists) rosters.push({ call, result: record, names: record.lists })
      for (const message of sent) if (message.callState === 'open') endCall(message, record)
    } else if (record.type === 'process.start' || (record.type === 'fault' && record.kind === 'thaw')) {
      away.delete(record.agent)
    } else if (record.type === 'process.exit' || (record.type === 'fault' && record.kind === 'freeze')) {
      away.add(record.agent)
      for (const message of messages.filter(({ callState }) => callState === 'open')) {
        if (message.to === record.agent && message.call.sends?.broadcast) message.isOptional = true
        if (message.from === record.agent && record.type === 'process.exit') message.callState = 'cutOff'
      }
    }
  }
  return byResult
}

/** One message for each receiver. */
function toMessages(
  call: Message['call'],
  { kind, key, to, toEach, broadcast, answers }: NonNullable<Labels['sends']>,
  { agents }: History,
  described: boolean,
): Message[] {
  const addresses = broadcast ? [...agents.keys()].filter((name) => name !== call.agent) : (toEach ?? [to])
  return addresses.map((address) => ({
    kind,
    key,
    answers,
    address,
    to: agents.has(address as string) ? address : undefined,
    from: call.agent,
    call,
    callState: 'open',
    receivers: [],
    arrivals: [],
    erased: [],
    outcome: 'unknown',
    isGuess: !described,
  }))
}

function endCall(message: Message, result: MessageRecord<'tool.result'>): void {
  message.result = result
  message.callState = CALL_STATES[result.outcome ?? (result.isError ? 'refused' : 'accepted')]
  if (result.outcome !== 'reply') return
  message.kind = 'reply'
  message.answers = result.answers ?? message.answers
}
