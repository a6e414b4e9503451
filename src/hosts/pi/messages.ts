import type { EventInit } from '../../events/types.ts'
import { textOf } from '../kit/content.ts'
import type { PiEntry, PiMessage } from './native.ts'

/** Turns one of pi's messages into events, live and from the log alike. */
export function messageEvents(message: PiMessage): EventInit[] {
  const text = textOf(message.content)
  switch (message.role) {
    case 'user':
      return [{ type: 'message.user', source: 'user', text }]
    case 'custom': {
      const { customType: source, details } = message
      if (details === undefined) return [{ type: 'message.user', source, text }]
      // This runs inside pi, where importing ../options.ts would load the whole mock LLM.
      const isObject = typeof details === 'object' && details !== null && !Array.isArray(details)
      return [{ type: 'message.user', source, text, details: isObject ? { ...details } : { value: details } }]
    }
    case 'assistant': {
      // pi keeps what a broken answer had streamed, but never runs its calls.
      const blocks = message.stopReason === 'error' || message.stopReason === 'aborted' ? [] : message.content
      const calls = blocks
        .filter((block) => block.type === 'toolCall')
        .map(({ id, name, arguments: args }): EventInit => ({ type: 'tool.call', name, args, callId: id }))
      return text === '' ? calls : [{ type: 'message.assistant', text }, ...calls]
    }
    case 'toolResult': {
      const { toolName: name, toolCallId: callId, isError, details } = message
      return [{ type: 'tool.result', name, callId, text, isError, details }]
    }
    default:
      return []
  }
}

export function entryEvents(entry: PiEntry): EventInit[] {
  if (entry.type === 'message') return messageEvents(entry.message)
  return entry.type === 'custom_message' ? messageEvents({ ...entry, role: 'custom' }) : []
}
