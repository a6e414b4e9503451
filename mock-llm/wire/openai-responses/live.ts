import { costIn, type Json, type LiveFormat, type ReplySoFar, usageOf } from '../live.ts'
import { isCompactRoute } from './compaction.ts'
import { namespacePrefix } from './render.ts'

export const live: LiveFormat = {
  path: (_model, request) => (isCompactRoute(request) ? '/responses/compact' : '/responses'),
  extreme: 'xhigh',
  headers: ['openai-beta', 'x-codex-beta-features', 'x-openai-internal-codex-responses-lite'],
  aliases: {
    max_tokens: 'max_output_tokens',
    max_completion_tokens: 'max_output_tokens',
    reasoning_effort: 'reasoning.effort',
    verbosity: 'text.verbosity',
  },
  rewrite: (body, model, effort) => ({ ...body, model, ...(effort && { reasoning: { ...body.reasoning, effort } }) }),
  read(data, reply) {
    switch (data.type) {
      case 'response.output_text.delta':
        reply.text += data.delta
        return
      case 'response.refusal.delta':
        reply.refusal = (reply.refusal ?? '') + data.delta
        return
      case 'response.reasoning_text.delta':
      case 'response.reasoning_summary_text.delta':
        reply.reasoning += data.delta
        return
      case 'response.output_item.added':
      case 'response.output_item.done':
        return readCall(data.item, data.output_index, reply)
      case 'response.custom_tool_call_input.delta':
      case 'response.function_call_arguments.delta': {
        const call = reply.calls.get(data.output_index)
        if (call) call.args += data.delta
        return
      }
      case undefined:
        for (const [index, item] of (data.output ?? []).entries()) readItem(item, index, reply)
        return readResponse(data, reply)
      default:
        if (data.response) readResponse(data.response, reply)
    }
  },
}

function readResponse({ object, model, status, usage }: Json, reply: ReplySoFar): void {
  reply.model = model || reply.model
  if (status === 'failed') reply.hasError = true
  if (status === 'completed' || status === 'incomplete' || object === 'response.compaction') reply.isWhole = true
  if (!usage || status === 'in_progress') return
  reply.cost = costIn(usage)
  const { cached_tokens: cacheRead, cache_write_tokens: cacheWrite } = usage.input_tokens_details ?? {}
  reply.usage = usageOf(usage.input_tokens, usage.output_tokens, { cacheRead, cacheWrite })
}

function readItem(item: Json, index: number, reply: ReplySoFar): void {
  const text = [...(item.summary ?? []), ...(item.content ?? [])].map((part) => part.text ?? '').join('')
  // The output of a compaction repeats the user's messages.
  if (item.type === 'message' && item.role !== 'user') reply.text += text
  reply.refusal ??= item.content?.find(({ type }: Json) => type === 'refusal')?.refusal
  if (item.type === 'reasoning') reply.reasoning += text
  readCall(item, index, reply)
}

function readCall(item: Json, index: number, reply: ReplySoFar): void {
  if (item.type !== 'function_call' && item.type !== 'custom_tool_call') return
  const name = namespacePrefix(item.namespace ?? '') + item.name
  const args = String(item.arguments ?? item.input ?? '')
  reply.calls.set(index, { id: item.call_id, name, args, isFreeform: item.type === 'custom_tool_call' })
}
