import type { LlmRequest } from '../../conversation/request.ts'
import type { Frames, Part, RenderContext, Reply } from '../format.ts'
import { openAiError } from '../openai-chat/errors.ts'
import { type BlockWriter, EVENT_STREAM, joinParts, namedEvent, streamBlocks } from '../replies.ts'
import type { StoredItem } from '../store.ts'
import { completeResponse, contentOf, logprobsFor, outputParts, pendingResponse } from './render.ts'

type WriteEvent = (type: string, fields: object) => string

const MESSAGE = { field: 'content', part: 'content_part', at: { content_index: 0 } } as const

/** For each kind of part: the item's field for its content, the events that fill it, and their field for all of it. */
const KINDS = {
  text: { ...MESSAGE, text: 'output_text', whole: 'text' },
  refusal: { ...MESSAGE, text: 'refusal', whole: 'refusal' },
  reasoning: {
    field: 'summary',
    text: 'reasoning_summary_text',
    whole: 'text',
    part: 'reasoning_summary_part',
    at: { summary_index: 0 },
  },
  toolCall: { field: 'arguments', text: 'function_call_arguments', whole: 'arguments', part: undefined, at: {} },
  freeform: { field: 'input', text: 'custom_tool_call_input', whole: 'input', part: undefined, at: {} },
} as const

export function renderStream(reply: Reply, context: RenderContext): Frames {
  const { request } = context
  const response = completeResponse(reply, context)
  let sequence = 0
  const event: WriteEvent = (type, fields) => namedEvent(`response.${type}`, { sequence_number: sequence++, ...fields })

  const pending = { response: pendingResponse(reply, request, 'in_progress') }
  const opening = [event('created', pending), event('in_progress', pending)]
  const [item] = response.output
  if (item?.type === 'compaction') {
    opening.push(
      event('output_item.added', { output_index: 0, item }),
      event('output_item.done', { output_index: 0, item }),
    )
  }
  const content = outputParts(reply, context)
  const { parts, closing } = streamBlocks(content, blockWriter(joinParts(content), response.output, event, request))
  if (!reply.error) {
    return { contentType: EVENT_STREAM, opening, parts, closing: [...closing, event(response.status, { response })] }
  }

  // The open block is never closed, so the error takes the numbers of those events.
  sequence -= closing.length
  const error = openAiError(reply.error, 'input')
  // The API reference has the error's fields in the event itself, and OpenAI's clients look for them under `error`.
  const errorEvent = namedEvent('error', { ...error, type: 'error', error, sequence_number: sequence++ })
  return { contentType: EVENT_STREAM, opening, parts, closing: [errorEvent, event('failed', { response })] }
}

/** The blocks are the last items of `output`. */
function blockWriter(
  blocks: readonly Part[],
  output: readonly StoredItem[],
  event: WriteEvent,
  request: LlmRequest,
): BlockWriter {
  const views = blocks.map((block, index) => {
    const position = { output_index: output.length - blocks.length + index }
    const item = output[position.output_index] as StoredItem
    const kind = KINDS[block.type === 'toolCall' && block.isFreeform ? 'freeform' : block.type]
    const logprobs = (chunks: readonly string[]) => block.type === 'text' && { logprobs: logprobsFor(chunks, request) }
    return { block, item, kind, position, place: { item_id: item.id, ...position, ...kind.at }, logprobs }
  })
  const view = (index: number): (typeof views)[number] => views[index] as (typeof views)[number]
  return {
    open(index) {
      const { block, item, kind, position, place } = view(index)
      const empty = { ...item, ...('status' in item && { status: 'in_progress' }), [kind.field]: kind.part ? [] : '' }
      const added = event('output_item.added', { ...position, item: empty })
      if (!kind.part) return [added]
      return [
        added,
        event(`${kind.part}.added`, { ...place, part: contentOf({ ...block, text: '', chunks: [] }, request) }),
      ]
    },
    delta(index, delta) {
      const { kind, place, logprobs } = view(index)
      return event(`${kind.text}.delta`, { ...place, delta, ...logprobs([delta]) })
    },
    close(index) {
      const { block, item, kind, position, place, logprobs } = view(index)
      return [
        event(`${kind.text}.done`, { ...place, [kind.whole]: block.text, ...logprobs(block.chunks) }),
        ...(kind.part ? [event(`${kind.part}.done`, { ...place, part: contentOf(block, request) })] : []),
        event('output_item.done', { ...position, item }),
      ]
    },
  }
}
