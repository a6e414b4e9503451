import type { EventInit } from '../events/types.ts'

export type MessageKind = 'send' | 'ask' | 'reply'

/** What the test's `messages` description says of a record. A trace stores this, as it cannot store the functions. */
export interface Labels {
  /** The message that this call sends. */
  sends?: { kind: MessageKind; key: string; to?: string; toEach?: string[]; broadcast?: true; answers?: string }
  /** The key of the message that this record delivers. */
  delivers?: string
  /** In place of `delivers`, if it delivers several. */
  batch?: string[]
  /** What this result says of the message that its call sent. */
  outcome?: 'refused' | 'accepted' | 'unknown' | 'reply'
  /** With the outcome `reply`: the ask that it names. */
  answers?: string
  /** The agents that this result gives as the roster. */
  lists?: string[]
}

export const RECORD_TYPES = [
  'process.start',
  'process.exit',
  'fault',
  'tool.call',
  'tool.result',
  'message.user',
] as const

type RecordType = (typeof RECORD_TYPES)[number]

/** An event that bears on messages, or a tool call that the test made. `t` is in milliseconds. */
export type MessageRecord<T extends RecordType = RecordType> = Extract<EventInit, { type: T }> &
  Labels & { agent: string; seq: number; t: number }

/** `place` is its position among the messages that one record delivers. */
export type Arrival = MessageRecord<'message.user' | 'tool.result'> & { place?: number }

/** A call that sends a message, and what became of it. A call with several receivers has one for each. */
export interface Message {
  kind: MessageKind
  key: string
  from: string
  /** Absent if the call names no agent of the troupe. */
  to?: string
  /** The receiver as the call names it. */
  address?: string
  /** It may arrive, but is not owed: a broadcast, to an agent that was away during the call. */
  isOptional?: boolean
  answers?: string
  call: MessageRecord<'tool.call'>
  result?: MessageRecord<'tool.result'>
  /** `cutOff`: its process ended before it did. `unknown`: its result leaves it open. A call that `failed` may have had its effect all the same. */
  callState: 'open' | 'acknowledged' | 'failed' | 'cutOff' | 'unknown'
  /** The agents that it may be for. An alias stands for those at which a message to it has arrived. */
  receivers: string[]
  arrivals: Arrival[]
  /** Arrivals that the receiver reported, and that a crash kept out of its session log. */
  erased: Arrival[]
  /**
   * - `refused`: the call failed, and nothing has arrived
   * - `lost`: nothing has arrived, although it is owed and a receiver can be reached
   * - `unknown`: the call did not end or left it open, every receiver is away, or the records are cut short
   */
  outcome: 'delivered' | 'refused' | 'lost' | 'unknown'
  /** The outcome rests on a guess: from the text, between messages with one key, or at who is behind an alias. */
  isGuess: boolean
  /** For an ask, its own reply, if that has reached the asker. */
  reply?: Message
  /** For a reply, the ask that it answers. */
  ask?: Message
}

export interface RosterReading {
  call: MessageRecord<'tool.call'>
  result: MessageRecord<'tool.result'>
  names: readonly string[]
}

/** How the processes are at the end of the records. */
export interface States {
  agents: Map<string, 'up' | 'frozen' | 'down'>
  frozenHelpers: Set<string>
}

/** What a troupe's records say of its messages. */
export interface History extends States {
  records: readonly MessageRecord[]
  /** The `seq` of the last record that was read, of any type. */
  lastSeq: number
  /** In the order of their calls. */
  messages: Message[]
  /** Arrivals of what nobody sent to that agent. */
  phantoms: Arrival[]
  rosters: RosterReading[]
}
