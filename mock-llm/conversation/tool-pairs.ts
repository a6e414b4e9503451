import type { LlmMessage, LlmToolCall } from './request.ts'

/** Providers want each tool call answered once, before any other message. Says what breaks that rule, if anything. */
export function findUnpairedTool(messages: readonly LlmMessage[]): string | undefined {
  let open: LlmToolCall[] = []
  for (const [index, message] of messages.entries()) {
    if (message.role === 'tool') {
      const call = open.findIndex(({ id }) => id === message.callId)
      if (call === -1) {
        return `messages[${index}] is a result for '${message.callId}', but no such tool call is waiting for one. Each result must follow the assistant message that made the call, once.`
      }
      open.splice(call, 1)
    } else if (open.length > 0) {
      return describeUnanswered(open, `before messages[${index}]`)
    } else if (message.role === 'assistant' && message.toolCalls) {
      open = [...message.toolCalls]
    }
  }
  return open.length > 0 ? describeUnanswered(open, 'by the end of the conversation') : undefined
}

function describeUnanswered(calls: readonly LlmToolCall[], place: string): string {
  const names = calls.map(({ id, name }) => `'${id}' (${name})`).join(', ')
  return `There is no result for tool call ${names} ${place}. Each call needs a result before any other message, also if it was interrupted.`
}
