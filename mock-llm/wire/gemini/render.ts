import type { LlmRequest } from '../../conversation/request.ts'
import type { Frames, Part, Reply } from '../format.ts'
import { EVENT_STREAM, joinParts } from '../replies.ts'

export function renderStream(reply: Reply, request: LlmRequest): Frames {
  const sse = /[?&]alt=sse(?:&|$)/.test(request.path)
  let count = 0
  const frame = (response: object): string =>
    sse ? `data: ${JSON.stringify(response)}\r\n\r\n` : `${count++ > 0 ? ',\r\n' : ''}${JSON.stringify(response)}`

  // A call's arguments are an object here, so they cannot be cut into chunks.
  const parts = reply.parts.map((part) =>
    (part.type === 'toolCall' ? [part.text] : part.chunks).map((text) =>
      frame(responseOf([partOf(part, text)], request)),
    ),
  )
  const last = frame(responseOf([{ text: '' }], request, reply))
  if (sse) return { contentType: EVENT_STREAM, opening: [], parts, closing: [last] }
  return { contentType: 'application/json; charset=utf-8', opening: ['['], parts, closing: [last, ']'] }
}

export function renderBody(reply: Reply, request: LlmRequest): unknown {
  const parts = joinParts(reply.parts).map((part) => partOf(part, part.text))
  return responseOf(parts, request, reply)
}

const SIGNED = 'agent-troupe:'

/** A client may drop a call's id but has to return its signature, so the signature holds the id too. */
export function callIdIn(signature: unknown): string | undefined {
  const text = typeof signature === 'string' ? Buffer.from(signature, 'base64').toString() : ''
  return text.startsWith(SIGNED) ? text.slice(SIGNED.length) : undefined
}

function partOf(part: Part, text: string): object {
  if (part.type !== 'toolCall') return part.type === 'text' ? { text } : { text, thought: true }
  const { id, name, args } = part.call
  return { functionCall: { id, name, args }, thoughtSignature: btoa(SIGNED + id) }
}

function responseOf(parts: readonly object[], { index, model }: LlmRequest, finished?: Reply): object {
  const finishReason = finished && (finished.finish === 'length' ? 'MAX_TOKENS' : 'STOP')
  return {
    candidates: [{ content: { role: 'model', parts }, finishReason, index: 0 }],
    usageMetadata: finished && usageOf(finished),
    modelVersion: model,
    responseId: `response_${index}`,
  }
}

function usageOf({ usage: { input, output } }: Reply): object {
  return { promptTokenCount: input, candidatesTokenCount: output, totalTokenCount: input + output }
}
