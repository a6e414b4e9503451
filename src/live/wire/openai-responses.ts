import { namespacePrefix } from '../../../mock-llm/wire/openai-responses/render.ts'
import { type Dialect, type Heard, type Json, usageOf } from './dialect.ts'

export const openAiResponses: Dialect = {
  path: () => '/responses',
  extreme: 'xhigh',
  rewrite: (body, model, effort) => ({ ...body, model, ...(effort && { reasoning: { ...body.reasoning, effort } }) }),
  hear(data, heard) {
    switch (data.type) {
      case 'response.output_text.delta':
        heard.text += data.delta
        return
      case 'response.reasoning_text.delta':
      case 'response.reasoning_summary_text.delta':
        heard.reasoning += data.delta
        return
      case 'response.output_item.added':
      case 'response.output_item.done':
        return hearCall(data.item, data.output_index, heard)
      case 'response.function_call_arguments.delta': {
        const call = heard.calls.get(data.output_index)
        if (call) call.args += data.delta
        return
      }
      case undefined:
        for (const [index, item] of (data.output ?? []).entries()) hearItem(item, index, heard)
        return hearResponse(data, heard)
      default:
        if (data.response) hearResponse(data.response, heard)
    }
  },
}

function hearResponse({ model, status, usage }: Json, heard: Heard): void {
  heard.model = model || heard.model
  if (status === 'failed') heard.hasError = true
  if (status === 'completed' || status === 'incomplete') heard.isWhole = true
  if (!usage || status === 'in_progress') return
  const { cached_tokens: cacheRead, cache_write_tokens: cacheWrite } = usage.input_tokens_details ?? {}
  heard.usage = usageOf(usage.input_tokens, usage.output_tokens, { cacheRead, cacheWrite })
}

function hearItem(item: Json, index: number, heard: Heard): void {
  const text = [...(item.summary ?? []), ...(item.content ?? [])].map((part) => part.text ?? '').join('')
  if (item.type === 'message') heard.text += text
  if (item.type === 'reasoning') heard.reasoning += text
  hearCall(item, index, heard)
}

function hearCall(item: Json, index: number, heard: Heard): void {
  if (item.type !== 'function_call' && item.type !== 'custom_tool_call') return
  const name = namespacePrefix(item.namespace ?? '') + item.name
  heard.calls.set(index, { id: item.call_id, name, args: String(item.arguments ?? item.input ?? '') })
}
