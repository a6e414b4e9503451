import { isRecord, show } from '../../../src/base/values.ts'
import type { LlmRequest } from '../../conversation/request.ts'
import type { Frames, Part, RenderContext, Reply } from '../format.ts'
import { EVENT_STREAM, joinParts, namedEvent, streamBlocks } from '../replies.ts'
import { renderError } from './errors.ts'

const STOP_REASONS = { stop: 'end_turn', toolCalls: 'tool_use', length: 'max_tokens', refusal: 'refusal' } as const
// Clients drop reasoning that has no signature from the history.
const SIGNATURE = 'bW9jaw=='

export function renderStream(reply: Reply, { request }: RenderContext): Frames {
  const content = contentOf(reply)
  const blocks = joinParts(content)
  const at = (index: number): Part => blocks[index] as Part
  const delta = (index: number, fields: object): string => namedEvent('content_block_delta', { index, delta: fields })

  const { parts, closing } = streamBlocks(content, {
    open: (index) => [namedEvent('content_block_start', { index, content_block: emptyBlock(at(index)) })],
    delta: (index, chunk) => delta(index, deltaOf(at(index), chunk)),
    close: (index) => [
      ...(at(index).type === 'reasoning' ? [delta(index, { type: 'signature_delta', signature: SIGNATURE })] : []),
      namedEvent('content_block_stop', { index }),
    ],
  })
  const message = {
    ...envelope(reply, request),
    content: [],
    ...stopOf(),
    usage: { ...usageOf(reply), output_tokens: 0 },
  }
  return {
    contentType: EVENT_STREAM,
    opening: [namedEvent('message_start', { message })],
    parts,
    closing: reply.error
      ? [namedEvent('error', renderError(reply.error))]
      : [
          ...closing,
          namedEvent('message_delta', { delta: stopOf(reply), usage: usageOf(reply) }),
          namedEvent('message_stop'),
        ],
  }
}

export function renderBody(reply: Reply, { request }: RenderContext): unknown {
  const content = joinParts(contentOf(reply)).map(wholeBlock)
  return { ...envelope(reply, request), content, ...stopOf(reply), usage: usageOf(reply) }
}

/** A refusal is no block here, but the reason why the reply stopped. */
function contentOf({ parts }: Reply): Part[] {
  return parts.filter(({ type }) => type !== 'refusal')
}

function wholeBlock(part: Part): object {
  if (part.type === 'toolCall') {
    if (isRecord(part.call.args)) return { ...emptyBlock(part), input: part.call.args }
    throw new Error(
      `Anthropic sends arguments that are no JSON object, such as ${show(part.text)}, only in a stream. Make the client stream, or give toolCall() an object.`,
    )
  }
  if (part.type === 'text') return { type: 'text', text: part.text }
  return { type: 'thinking', thinking: part.text, signature: SIGNATURE }
}

function emptyBlock(part: Part): object {
  if (part.type === 'toolCall') return { type: 'tool_use', id: part.call.id, name: part.call.name, input: {} }
  return part.type === 'text' ? { type: 'text', text: '' } : { type: 'thinking', thinking: '', signature: '' }
}

function deltaOf({ type }: Part, chunk: string): object {
  if (type === 'toolCall') return { type: 'input_json_delta', partial_json: chunk }
  return type === 'text' ? { type: 'text_delta', text: chunk } : { type: 'thinking_delta', thinking: chunk }
}

function envelope({ id }: Reply, { model }: LlmRequest): object {
  return { id: `msg_${id}`, type: 'message', role: 'assistant', model }
}

function stopOf(finished?: Reply): object {
  const explanation = finished?.parts.at(-1)?.text
  return {
    stop_reason: finished ? STOP_REASONS[finished.finish] : null,
    stop_sequence: null,
    stop_details: finished?.finish === 'refusal' ? { type: 'refusal', category: null, explanation } : null,
  }
}

function usageOf({ usage: { input, output, cacheRead = 0, cacheWrite = 0 } }: Reply): object {
  return {
    input_tokens: input - cacheRead - cacheWrite,
    cache_creation_input_tokens: cacheWrite,
    cache_read_input_tokens: cacheRead,
    output_tokens: output,
  }
}
