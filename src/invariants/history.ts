import { callKey } from '../trace/arrows.ts'
import type { MessageKind, RecordOf, TraceRecord } from '../trace/format.ts'
import { linkReplies } from './replies.ts'

export type Arrival = RecordOf<'message.user' | 'tool.result'>

/** A call that sends a message, and what became of it. */
export interface Message {
  kind: MessageKind
  key: string
  from: string
  /** Absent if the call names no agent of the troupe. */
  to?: string
  answers?: string
  call: RecordOf<'tool.call'>
  result?: RecordOf<'tool.result'>
  /** `unknown`: its process ended before the call did. A call that `failed` may have had its effect all the same. */
  outcome: 'open' | 'acknowledged' | 'failed' | 'unknown'
  arrivals: Arrival[]
  /** Arrivals that the receiver reported, and that a crash kept out of its session log. */
  erased: Arrival[]
  /** For an ask, its own reply, if that has reached the asker. */
  reply?: Message
  /** For a reply, the ask that it answers. */
  ask?: Message
}

export interface Reading {
  call: RecordOf<'tool.call'>
  result: RecordOf<'tool.result'>
  names: readonly string[]
}

/** What a troupe's records say of its messages. */
export interface History {
  records: readonly TraceRecord[]
  /** In the order of their calls. */
  messages: Message[]
  /** Arrivals of what nobody sent to that agent. */
  phantoms: Arrival[]
  rosters: Reading[]
  /** How each agent is at the end. */
  agents: Map<string, 'up' | 'frozen' | 'down'>
  frozenHelpers: Set<string>
}

export function readHistory(records: readonly TraceRecord[], erased: ReadonlySet<TraceRecord> = new Set()): History {
  const { agents, frozenHelpers } = readStates(records)
  const history: History = { records, messages: [], phantoms: [], rosters: [], agents, frozenHelpers }
  const calls = new Map<string, { call: RecordOf<'tool.call'>; message?: Message }>()
  const arrivals: Arrival[] = []
  for (const record of records) {
    if (record.type === 'tool.call') {
      const message = toMessage(record, agents)
      if (message) history.messages.push(message)
      calls.set(callKey(record), { call: record, message })
    }
    if (record.type === 'tool.result') {
      const { call, message } = calls.get(callKey(record)) ?? {}
      if (message?.outcome === 'open')
        Object.assign(message, { result: record, outcome: record.isError ? 'failed' : 'acknowledged' })
      if (call && record.lists) history.rosters.push({ call, result: record, names: record.lists })
    }
    if ((record.type === 'tool.result' || record.type === 'message.user') && record.delivers !== undefined)
      arrivals.push(record)
    if (record.type === 'process.exit')
      for (const message of history.messages)
        if (message.from === record.agent && message.outcome === 'open') message.outcome = 'unknown'
  }
  // Only now: each process reports over its own connection, so an arrival can be heard of before its call.
  const byKey = Map.groupBy(history.messages, ({ key }) => key)
  for (const arrival of arrivals) {
    const source = sourceOf(arrival, byKey.get(arrival.delivers as string) ?? [])
    const list = source?.[erased.has(arrival) ? 'erased' : 'arrivals'] ?? history.phantoms
    list.push(arrival)
  }
  linkReplies(history.messages)
  return history
}

/** Whether the plugin could be making progress with something that concerns this agent. */
export function canReach({ agents, frozenHelpers }: History, agent: string): boolean {
  return frozenHelpers.size === 0 && agents.get(agent) === 'up'
}

/** The agents that a message may be for. An alias stands for those at which a message to it has arrived. */
export function receiversOf({ messages, agents }: History, { from, to, call }: Message): string[] {
  if (to !== undefined) return [to]
  const alias = call.sends?.to
  const known = messages
    .filter((other) => alias !== undefined && other.call.sends?.to === alias)
    .flatMap(({ arrivals, erased }) => [...arrivals, ...erased].map(({ agent }) => agent))
  return known.length > 0 ? [...new Set(known)] : [...agents.keys()].filter((name) => name !== from)
}

/** It was acknowledged and has not arrived, although an agent that it may be for can be reached. */
export function isOverdue(history: History, message: Message): boolean {
  if (message.outcome !== 'acknowledged' || message.arrivals.length > 0) return false
  return receiversOf(history, message).some((name) => canReach(history, name))
}

function readStates(records: readonly TraceRecord[]): Pick<History, 'agents' | 'frozenHelpers'> {
  const agents: History['agents'] = new Map()
  const frozenHelpers = new Set<string>()
  for (const record of records) {
    if (record.type === 'process.start') agents.set(record.agent, 'up')
    if (record.type === 'process.exit') agents.set(record.agent, 'down')
    if (record.type !== 'fault') continue
    if (record.pids) frozenHelpers[record.kind === 'freeze' ? 'add' : 'delete'](record.agent)
    else if (record.kind === 'freeze') agents.set(record.agent, 'frozen')
    else if (record.kind === 'thaw') agents.set(record.agent, 'up')
  }
  return { agents, frozenHelpers }
}

function toMessage(call: RecordOf<'tool.call'>, agents: History['agents']): Message | undefined {
  if (!call.sends) return undefined
  const to = agents.has(call.sends.to as string) ? call.sends.to : undefined
  return { ...call.sends, to, from: call.agent, call, outcome: 'open', arrivals: [], erased: [] }
}

// Of several with one key, it takes the one that leaves the plugin least to answer for.
function sourceOf(arrival: Arrival, sameKey: readonly Message[]): Message | undefined {
  const { agent } = arrival
  // The prompt that led to a call, and the call's own result, may both quote the message.
  const isEcho = ({ from, call, result }: Message): boolean =>
    from === agent && (arrival.seq < call.seq || arrival === result)
  const possible = sameKey.filter((message) => (message.to === undefined ? !isEcho(message) : message.to === agent))
  const fresh = possible.filter(({ arrivals }) => !arrivals.some((each) => each.agent === agent))
  const owed = fresh.filter(({ outcome, arrivals }) => outcome === 'acknowledged' && arrivals.length === 0)
  return owed.find(({ to }) => to === agent) ?? owed[0] ?? fresh[0] ?? possible.at(-1)
}
