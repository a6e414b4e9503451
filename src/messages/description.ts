import { formatValue } from '../base/format.ts'
import type { TroupeEvent } from '../events/types.ts'
import type { Labels, MessageKind, MessageRecord } from './types.ts'

type Nothing = false | null | undefined

// biome-ignore lint/suspicious/noExplicitAny: the plugin's author knows the arguments of their tool
type Call = Pick<TroupeEvent<'tool.call'>, 'agent' | 'name'> & { args: any }

// biome-ignore lint/suspicious/noExplicitAny: and its details
type Result = Pick<TroupeEvent<'tool.result'>, 'agent' | 'name' | 'text' | 'isError'> & { details?: any }

interface Sent {
  key: string
  /** Default `'send'`. */
  kind?: MessageKind
  /** An agent's name, or several. */
  to?: string | readonly string[]
  /** In place of `to`: it is for every other agent that is up. */
  broadcast?: boolean
  /** For a reply: the key of its ask, or an id that the ask arrived with. */
  answers?: string
}

/**
 * How a plugin's messages show in the events. A send and its delivery are paired by `key`, in order.
 *
 * @example
 * const messages: Messages = {
 *   sent: ({ name, args }) => name === 'tell' && { key: args.text, to: args.peer },
 *   delivered: ({ text }) => /^Note from \w+: (.*)/s.exec(text)?.[1],
 * }
 */
export interface Messages {
  /** The message that a tool call sends, if it sends one. */
  sent(call: Call): Sent | Nothing
  /** The key of the message that this brings to its agent, or the keys of several, oldest first. */
  delivered(
    event: Omit<TroupeEvent<'message.user'>, 'seq' | 'time'> | Omit<TroupeEvent<'tool.result'>, 'seq' | 'time'>,
  ): string | readonly string[] | Nothing
  /**
   * What the result of a call that `sent` recognised says of its message. By default, an error is refused and any other
   * result accepted. `{ kind: 'reply' }` says that the plugin accepted it as the reply to an ask.
   */
  outcome?(
    call: Call,
    result: Result,
  ): 'refused' | 'accepted' | 'unknown' | { kind: 'reply'; answers?: string } | Nothing
  /** The names of the agents that this result lists as present, if it is a roster. */
  roster?(result: Result): readonly string[] | Nothing
}

/** Gives a function that says what the description makes of each event, or tool call of the test's, in their order. */
export function createLabeller(messages: Messages): (fact: { type: string }) => Labels {
  const sending = new Map<string, Call>()
  return (fact) => {
    const record = fact as MessageRecord
    if (record.type === 'message.user') return labelArrival(messages.delivered(record))
    if (record.type === 'tool.call') {
      const labels = labelCall(messages.sent(record))
      if (labels.sends) sending.set(callIdOf(record), record)
      return labels
    }
    if (record.type !== 'tool.result') return {}
    const call = sending.get(callIdOf(record))
    sending.delete(callIdOf(record))
    return {
      ...labelArrival(messages.delivered(record)),
      ...labelRoster(messages.roster?.(record)),
      ...(call && labelOutcome(messages.outcome?.(call, record))),
    }
  }
}

/** The same for a call and its result, and for no other call of the troupe. */
export function callIdOf({ agent, session, callId }: MessageRecord<'tool.call' | 'tool.result'>): string {
  return `${agent}/${session}/${callId}`
}

function labelCall(sent: Sent | Nothing): Labels {
  if (!sent) return {}
  if (typeof sent !== 'object' || !('key' in sent))
    throw new TypeError(`\`sent\` returns an object with a \`key\`, or nothing. Got ${formatValue(sent)}.`)
  const { key, kind = 'send', to, broadcast, answers } = sent
  if (!['send', 'ask', 'reply'].includes(kind))
    throw new TypeError(`\`kind\` is 'send', 'ask' or 'reply', got ${formatValue(kind)}.`)
  if (broadcast && (to !== undefined || kind !== 'send'))
    throw new TypeError(`A broadcast is a send without \`to\`, got ${formatValue(sent)}.`)
  // A call without its text is the plugin's to refuse.
  if (key === undefined) return {}
  const receivers = Array.isArray(to) ? { toEach: [...new Set(to.map(String))] } : { to: to as string | undefined }
  return { sends: { kind, key: String(key), ...(broadcast ? { broadcast } : receivers), answers: answers?.toString() } }
}

function labelArrival(given: unknown): Labels {
  const isKey = (key: unknown): boolean => typeof key === 'string' || typeof key === 'number'
  const keys = Array.isArray(given) ? given : given || isKey(given) ? [given] : []
  if (!keys.every(isKey))
    throw new TypeError(
      `\`delivered\` returns a key as a string, an array of keys, or nothing. Got ${formatValue(given)}.`,
    )
  return keys.length > 1 ? { batch: keys.map(String) } : keys.length === 1 ? { delivers: String(keys[0]) } : {}
}

function labelRoster(lists: readonly string[] | Nothing): Labels {
  if (lists && !Array.isArray(lists)) throw new TypeError(`A roster is an array of names, got ${formatValue(lists)}.`)
  return lists ? { lists: lists.map(String) } : {}
}

function labelOutcome(outcome: ReturnType<NonNullable<Messages['outcome']>>): Labels {
  if (!outcome) return {}
  if (outcome === 'refused' || outcome === 'accepted' || outcome === 'unknown') return { outcome }
  if (outcome.kind === 'reply') return { outcome: 'reply', answers: outcome.answers?.toString() }
  throw new TypeError(
    `\`outcome\` returns 'refused', 'accepted', 'unknown', { kind: 'reply' } or nothing. Got ${formatValue(outcome)}.`,
  )
}
