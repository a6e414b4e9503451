import { formatValue } from '../events/format.ts'
import type { TroupeEvent } from '../events/types.ts'
import type { MessageKind, RecordFields, RecordOf } from './format.ts'

type Nothing = false | null | undefined

// biome-ignore lint/suspicious/noExplicitAny: the plugin's author knows the arguments of their tool
type Call = Pick<TroupeEvent<'tool.call'>, 'agent' | 'name'> & { args: any }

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
  /** The message that a tool call sends, if it sends one. `kind` is `'send'` unless given, and `to` is an agent's name. */
  sent(call: Call): { key: string; kind?: MessageKind; to?: string } | Nothing
  /** The key of the message that this brings to its agent, if it brings one. */
  delivered(
    event: Omit<TroupeEvent<'message.user'>, 'seq' | 'time'> | Omit<TroupeEvent<'tool.result'>, 'seq' | 'time'>,
  ): string | Nothing
}

/** The description is code, which a trace cannot hold. What it says of each record can be held. */
export function describeRecord(
  messages: Messages,
  record: RecordFields,
): Pick<RecordOf<'tool.call'>, 'sends' | 'delivers'> {
  if (record.type === 'tool.call') {
    const sent = messages.sent(record)
    if (!sent) return {}
    const { key, kind = 'send', to } = sent
    if (!['send', 'ask', 'reply'].includes(kind))
      throw new TypeError(`\`kind\` is 'send', 'ask' or 'reply', got ${formatValue(kind)}.`)
    // A call without its text is the plugin's to refuse.
    return key === undefined ? {} : { sends: { kind, key: String(key), to } }
  }
  const key = record.type === 'message.user' || record.type === 'tool.result' ? messages.delivered(record) : undefined
  return key || key === '' ? { delivers: String(key) } : {}
}
