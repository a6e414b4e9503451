import type { LlmMessage, LlmToolCall } from './request.ts'

/** Most providers want each tool call answered once, before any other message. Says what breaks that rule, if anything. */
export function findUnpairedTool(messages: readonly LlmMessage[]): string | undefined {
  let open: LlmToolCall[] = []
  for (const [index, message] of messages.entries()) {
    // A function's result goes by its name, and providers do not look for its call.
    if (message.role === 'tool' && message.callId === '' && message.name !== '') continue
    if (message.role === 'tool') {
      const call = open.findIndex(({ id }) => id === message.callId)
      if (call === -1) {
        return `messages[${index}] is a result for '${message.callId}', but no such tool call is waiting for one. Each result must follow the assistant message that made the call, once.`
      }
      open.splice(call, 1)
    } else if (open.length > 0) {
      return describeUnanswered(open, `before messages[${index}]`)
    } else if (message.role === 'assistant' && message.toolCalls) {
      open = message.toolCalls.filter(({ id }) => id !== '')
    }
  }
  return open.length > 0 ? describeUnanswered(open, 'by the end of the conversation') : undefined
}

/** The looser rule: each call has a result somewhere after it, and each result a call somewhere before it. */
export function findMissingTool(messages: readonly LlmMessage[]): string | undefined {
  const made = new Set<string>()
  const open = new Map<string, LlmToolCall>()
  for (const [index, message] of messages.entries()) {
    if (message.role === 'assistant') {
      for (const call of message.toolCalls ?? []) {
        made.add(call.id)
        open.set(call.id, call)
      }
    } else if (message.role === 'tool' && message.callId !== '') {
      if (!made.has(message.callId)) {
        return `messages[${index}] is a result for '${message.callId}', but no such tool call comes before it.`
      }
      open.delete(message.callId)
    }
  }
  if (open.size === 0) return undefined
  return `There is no result for tool call ${listCalls([...open.values()])}. Each call needs a result, also if it was interrupted.`
}

export function findRepeatedCallId(messages: readonly LlmMessage[]): string | undefined {
  const seen = new Set<string>()
  for (const [index, message] of messages.entries()) {
    if (message.role !== 'assistant') continue
    for (const { id } of message.toolCalls ?? []) {
      if (seen.has(id)) return `messages[${index}] repeats the tool call id '${id}'. Ids must be unique.`
      seen.add(id)
    }
  }
  return undefined
}

function listCalls(calls: readonly LlmToolCall[]): string {
  return calls.map(({ id, name }) => `'${id}' (${name})`).join(', ')
}

function describeUnanswered(calls: readonly LlmToolCall[], place: string): string {
  return `There is no result for tool call ${listCalls(calls)} ${place}. Each call needs a result before any other message, also if it was interrupted.`
}
