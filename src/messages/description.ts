import { formatValue } from '../base/format.ts'
import type { TroupeEvent } from '../events/types.ts'
import type { Labels, MessageKind, MessageRecord } from './types.ts'

type Nothing = false | null | undefined

// biome-ignore lint/suspicious/noExplicitAny: the plugin's author knows the arguments of their tool
type Call = Pick<TroupeEvent<'tool.call'>, 'agent' | 'name'> & { args: any }

// biome-ignore lint/suspicious/noExplicitAny: and its details
type Result = Pick<TroupeEvent<'tool.result'>, 'agent' | 'name' | 'text' | 'isError'> & { details?: any }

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
  /**
   * The message that a tool call sends, if it sends one. `kind` is `'send'` unless given, and `to` is an agent's name.
   * A reply's `answers` is the key of its ask, or an id that the ask arrived with.
   */
  sent(call: Call): { key: string; kind?: MessageKind; to?: string; answers?: string } | Nothing
  /** The key of the message that this brings to its agent, if it brings one. */
  delivered(
    event: Omit<TroupeEvent<'message.user'>, 'seq' | 'time'> | Omit<TroupeEvent<'tool.result'>, 'seq' | 'time'>,
  ): string | Nothing
  /** The names of the agents that this result lists as present, if it is a roster. */
  roster?(result: Result): readonly string[] | Nothing
}

/** What the description says of an event, or of a tool call that the test made. */
export function describeRecord(messages: Messages, given: { type: string }): Labels {
  const record = given as MessageRecord
  if (record.type === 'tool.call') {
    const sent = messages.sent(record)
    if (!sent) return {}
    if (typeof sent !== 'object' || !('key' in sent))
      throw new TypeError(`\`sent\` returns an object with a \`key\`, or nothing. Got ${formatValue(sent)}.`)
    const { key, kind = 'send', to, answers } = sent
    if (!['send', 'ask', 'reply'].includes(kind))
      throw new TypeError(`\`kind\` is 'send', 'ask' or 'reply', got ${formatValue(kind)}.`)
    // A call without its text is the plugin's to refuse.
    return key === undefined ? {} : { sends: { kind, key: String(key), to, answers: answers?.toString() } }
  }
  const key = record.type === 'message.user' || record.type === 'tool.result' ? messages.delivered(record) : undefined
  const isKey = typeof key === 'string' || typeof key === 'number'
  if (key && !isKey)
    throw new TypeError(`\`delivered\` returns a key as a string, or nothing. Got ${formatValue(key)}.`)
  const lists = record.type === 'tool.result' && messages.roster?.(record)
  if (lists && !Array.isArray(lists)) throw new TypeError(`A roster is an array of names, got ${formatValue(lists)}.`)
  return { ...(isKey && { delivers: String(key) }), ...(lists && { lists: lists.map(String) }) }
}
