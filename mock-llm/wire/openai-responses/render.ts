import type { LlmRequest } from '../../conversation/request.ts'
import type { CallPart, Part, RenderContext, Reply } from '../format.ts'
import { openAiError } from '../openai-chat/errors.ts'
import { logprobsOf } from '../openai-chat/logprobs.ts'
import { CREATED, joinParts } from '../replies.ts'
import type { StoredItem, StoredResponse } from '../store.ts'
import { asksForCompaction, compactionItem, isCompactRoute } from './compaction.ts'
import { conversationId, toStoredItems } from './conversations.ts'
import { keep } from './stored.ts'

/** The fields of a request that its response repeats. */
const ECHOED = ['background', 'metadata', 'previous_response_id', 'store']

export function renderBody(reply: Reply, context: RenderContext): unknown {
  const { request, parsed, store } = context
  if (isCompactRoute(request)) {
    const prompts = toStoredItems(parsed.items?.filter(({ role }) => role === 'user') ?? [], store)
    const output = [...prompts, compactionItem(reply, context)]
    return { id: `resp_${reply.id}`, object: 'response.compaction', created_at: CREATED, output, usage: usageOf(reply) }
  }
  const response = completeResponse(reply, context)
  // The client of a background request polls, and then finds the response complete.
  return request.params.background ? pendingResponse(reply, request, 'queued') : response
}

export function pendingResponse(reply: Reply, request: LlmRequest, status: string): object {
  return { ...envelope(reply, request), status, output: [], usage: null }
}

/** The response as it is at its end. It is stored too. */
export function completeResponse(reply: Reply, context: RenderContext): StoredResponse['body'] & { status: string } {
  const { request } = context
  const status = reply.error ? 'failed' : reply.finish === 'length' ? 'incomplete' : 'completed'
  const blocks = joinParts(outputParts(reply, context))
  const items = blocks.map((block, index) => {
    const isCutOff = status !== 'completed' && index === blocks.length - 1
    return itemOf(block, `${reply.id}_${index}`, isCutOff ? 'incomplete' : 'completed', request)
  })
  const compaction = compactionItem(reply, context)
  const error = reply.error && openAiError(reply.error, 'input')
  const response = {
    ...envelope(reply, request),
    status,
    error: error ? { code: error.code ?? error.type, message: error.message } : null,
    incomplete_details: status === 'incomplete' ? { reason: 'max_output_tokens' } : null,
    output: compaction ? [compaction, ...items] : items,
    usage: error ? null : usageOf(reply),
  }
  keep(`resp_${reply.id}`, response, context)
  return response
}

/** The parts that become items of their own. */
export function outputParts({ parts }: Reply, context: RenderContext): readonly Part[] {
  return asksForCompaction(context) ? [] : parts
}

/** What comes before a tool's own name in its flat name. */
export function namespacePrefix(namespace: string): string {
  return namespace === '' || namespace.endsWith('__') ? namespace : `${namespace}__`
}

export function contentOf({ type, text, chunks }: Part, request: LlmRequest): object {
  if (type === 'text') return { type: 'output_text', text, annotations: [], logprobs: logprobsFor(chunks, request) }
  return type === 'refusal' ? { type, refusal: text } : { type: 'summary_text', text }
}

export function logprobsFor(chunks: readonly string[], { params }: LlmRequest): object[] {
  const isWanted = Array.isArray(params.include) && params.include.includes('message.output_text.logprobs')
  return isWanted ? logprobsOf(chunks, params.top_logprobs) : []
}

function itemOf(part: Part, key: string, status: string, request: LlmRequest): StoredItem {
  if (part.type === 'toolCall') return callItem(part, key, status, request)
  const content = [contentOf(part, request)]
  if (part.type !== 'reasoning') return { id: `msg_${key}`, type: 'message', status, role: 'assistant', content }
  return { id: `rs_${key}`, type: 'reasoning', summary: content, encrypted_content: 'bW9jaw==' }
}

function callItem(
  { call, text, isFreeform }: CallPart,
  key: string,
  status: string,
  { tools }: LlmRequest,
): StoredItem {
  const namespace = tools.find(({ name }) => name === call.name)?.namespace
  const fields = { status, call_id: call.id, name: call.name.slice(namespacePrefix(namespace ?? '').length), namespace }
  if (isFreeform) return { id: `ctc_${key}`, type: 'custom_tool_call', ...fields, input: text }
  return { id: `fc_${key}`, type: 'function_call', ...fields, arguments: text }
}

function usageOf({ usage: { input, output, cacheRead = 0, cacheWrite } }: Reply): object {
  return {
    input_tokens: input,
    input_tokens_details: { cached_tokens: cacheRead, cache_write_tokens: cacheWrite },
    output_tokens: output,
    output_tokens_details: { reasoning_tokens: 0 },
    total_tokens: input + output,
  }
}

function envelope({ id }: Reply, { model, params }: LlmRequest): object {
  const conversation = conversationId(params)
  return {
    id: `resp_${id}`,
    object: 'response',
    created_at: CREATED,
    model,
    error: null,
    incomplete_details: null,
    ...Object.fromEntries(ECHOED.map((name) => [name, params[name]])),
    ...(conversation && { conversation: { id: conversation } }),
  }
}
