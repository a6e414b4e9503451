import { isRecord } from '../../../src/base/values.ts'
import type { LlmRequest } from '../../conversation/request.ts'
import type { Frames, Part, RenderContext, Reply } from '../format.ts'
import { EVENT_STREAM, joinParts } from '../replies.ts'
import { fieldOf } from './config.ts'
import { renderError } from './errors.ts'

export function renderStream(reply: Reply, { request }: RenderContext): Frames {
  const sse = /[?&]alt=sse(?:&|$)/.test(request.path)
  let count = 0
  const frame = (response: object): string =>
    sse ? `data: ${JSON.stringify(response)}\r\n\r\n` : `${count++ > 0 ? ',\r\n' : ''}${JSON.stringify(response)}`

  // A call's arguments are an object here, so they cannot be cut into chunks.
  const parts = reply.parts.map((part) => {
    if (!isSent(part)) return []
    const pieces = part.type === 'toolCall' ? [part] : part.chunks.map((text) => ({ ...part, text, chunks: [text] }))
    return pieces.map((piece) => frame(responseOf([piece], reply, request)))
  })
  const error = reply.error && renderError(reply.error)
  const last = frame(error ?? responseOf([{ type: 'text', text: '', chunks: [] }], reply, request, true))
  if (!sse) return { contentType: 'application/json; charset=utf-8', opening: ['['], parts, closing: [last, ']'] }
  // Google writes an error into the stream as bare JSON, and its client looks for it in that form.
  return { contentType: EVENT_STREAM, opening: [], parts, closing: [error ? `${JSON.stringify(error)}\n` : last] }
}

export function renderBody(reply: Reply, { request }: RenderContext): unknown {
  return responseOf(joinParts(reply.parts).filter(isSent), reply, request, true)
}

/** A refusal, and a call whose arguments are no object, show only in the reason why the reply finished. */
function isSent(part: Part): boolean {
  return part.type === 'toolCall' ? isRecord(part.call.args) : part.type !== 'refusal'
}

const SIGNED = 'agent-troupe:'

/** A client may drop a call's id but has to return its signature, so the signature holds the id too. */
export function callIdIn(signature: unknown): string | undefined {
  const text = typeof signature === 'string' ? Buffer.from(signature, 'base64').toString() : ''
  return text.startsWith(SIGNED) ? text.slice(SIGNED.length) : undefined
}

function partOf(part: Part): object {
  if (part.type !== 'toolCall') return part.type === 'text' ? { text: part.text } : { text: part.text, thought: true }
  const { id, name, args } = part.call
  return { functionCall: { id, name, args }, thoughtSignature: btoa(SIGNED + id) }
}

function responseOf(parts: readonly Part[], reply: Reply, { model, params }: LlmRequest, isLast = false): object {
  const config = fieldOf(params, 'generationConfig')
  const candidate = {
    content: { role: 'model', parts: parts.map(partOf) },
    ...(isLast && finishOf(reply)),
    ...(fieldOf(config, 'responseLogprobs') && logprobsOf(parts, fieldOf(config, 'logprobs'))),
  }
  return {
    candidates: Array.from({ length: fieldOf(config, 'candidateCount') ?? 1 }, (_, index) => ({ ...candidate, index })),
    usageMetadata: isLast ? usageOf(reply) : undefined,
    modelVersion: model,
    responseId: `response_${reply.id}`,
  }
}

function finishOf({ finish, parts }: Reply): object {
  if (finish === 'length') return { finishReason: 'MAX_TOKENS' }
  const unsent = parts.find((part) => !isSent(part))
  if (!unsent) return { finishReason: 'STOP' }
  if (unsent.type !== 'toolCall') return { finishReason: 'SAFETY', finishMessage: unsent.text }
  return {
    finishReason: 'MALFORMED_FUNCTION_CALL',
    finishMessage: `Malformed function call: ${unsent.call.name}(${unsent.text})`,
  }
}

/** Each chunk stands for one token, of which the model was certain. */
function logprobsOf(parts: readonly Part[], top: unknown): object {
  const chosen = parts
    .flatMap(({ type, chunks }) => (type === 'text' ? chunks : []))
    .map((token) => ({ token, logProbability: 0 }))
  const topCandidates = top ? chosen.map((each) => ({ candidates: [each] })) : undefined
  return { avgLogprobs: 0, logprobsResult: { chosenCandidates: chosen, topCandidates } }
}

function usageOf({ usage: { input, output, cacheRead } }: Reply): object {
  return {
    promptTokenCount: input,
    cachedContentTokenCount: cacheRead,
    candidatesTokenCount: output,
    totalTokenCount: input + output,
  }
}
