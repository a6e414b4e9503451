import type { LlmRequest } from '../../conversation/request.ts'
import type { Frames, Part, Reply } from '../format.ts'
import { EVENT_STREAM, joinParts, namedEvent, streamBlocks } from '../replies.ts'

const STOP_REASONS = { stop: 'end_turn', toolCalls: 'tool_use', length: 'max_tokens' } as const
// Clients drop reasoning that has no signature from the history.
const SIGNATURE = 'bW9jaw=='

export function renderStream(reply: Reply, request: LlmRequest): Frames {
  const blocks = joinParts(reply.parts)
  const at = (index: number): Part => blocks[index] as Part
  const delta = (index: number, fields: object): string => namedEvent('content_block_delta', { index, delta: fields })

  const { parts, closing } = streamBlocks(reply.parts, {
    open: (index) => [namedEvent('content_block_start', { index, content_block: emptyBlock(at(index)) })],
    delta: (index, chunk) => delta(index, deltaOf(at(index), chunk)),
    close: (index) => [
      ...(at(index).type === 'reasoning' ? [delta(index, { type: 'signature_delta', signature: SIGNATURE })] : []),
      namedEvent('content_block_stop', { index }),
    ],
  })
  const message = { ...envelope(request), content: [], ...stopOf(null), usage: usageOf(reply.usage.input, 0) }
  const usage = usageOf(reply.usage.input, reply.usage.output)
  return {
    contentType: EVENT_STREAM,
    opening: [namedEvent('message_start', { message })],
    parts,
    closing: [
      ...closing,
      namedEvent('message_delta', { delta: stopOf(STOP_REASONS[reply.finish]), usage }),
      namedEvent('message_stop'),
    ],
  }
}

export function renderBody({ parts, finish, usage }: Reply, request: LlmRequest): unknown {
  return {
    ...envelope(request),
    content: joinParts(parts).map(wholeBlock),
    ...stopOf(STOP_REASONS[finish]),
    usage: usageOf(usage.input, usage.output),
  }
}

function wholeBlock(part: Part): object {
  if (part.type === 'toolCall') return { ...emptyBlock(part), input: part.call.args }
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

function envelope({ index, model }: LlmRequest): object {
  return { id: `msg_${index}`, type: 'message', role: 'assistant', model }
}

function stopOf(reason: string | null): object {
  return { stop_reason: reason, stop_sequence: null, stop_details: null }
}

function usageOf(input: number, output: number): object {
  return { input_tokens: input, cache_creation_input_tokens: 0, cache_read_input_tokens: 0, output_tokens: output }
}
