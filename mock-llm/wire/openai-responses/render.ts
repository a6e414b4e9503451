import type { LlmRequest } from '../../conversation/request.ts'
import type { Frames, Part, Reply } from '../format.ts'
import { CREATED, EVENT_STREAM, joinParts, namedEvent, streamBlocks } from '../replies.ts'

interface Item {
  readonly id: string
  readonly [field: string]: unknown
}

/** For each kind of part: the item's field for its content, and the events that fill it. */
const KINDS = {
  text: { field: 'content', text: 'output_text', part: 'content_part', at: { content_index: 0 } },
  reasoning: {
    field: 'summary',
    text: 'reasoning_summary_text',
    part: 'reasoning_summary_part',
    at: { summary_index: 0 },
  },
  toolCall: { field: 'arguments', text: 'function_call_arguments', part: undefined, at: {} },
} as const

export function renderStream(reply: Reply, request: LlmRequest): Frames {
  const blocks = joinParts(reply.parts)
  const items = outputOf(blocks, reply, request)
  let sequence = 0
  const event = (type: string, fields: object): string =>
    namedEvent(`response.${type}`, { sequence_number: sequence++, ...fields })
  const views = blocks.map((block, index) => {
    const item = items[index] as Item
    const kind = KINDS[block.type]
    const place = { item_id: item.id, output_index: index, ...kind.at }
    return { block, item, kind, place, extra: block.type === 'text' && { logprobs: [] } }
  })
  const view = (index: number): (typeof views)[number] => views[index] as (typeof views)[number]

  const response = { ...envelope(request), status: 'in_progress', output: [], usage: null }
  const opening = [event('created', { response }), event('in_progress', { response })]
  const { parts, closing } = streamBlocks(reply.parts, {
    open(index) {
      const { block, item, kind, place } = view(index)
      const empty = { ...item, ...('status' in item && { status: 'in_progress' }), [kind.field]: kind.part ? [] : '' }
      const added = event('output_item.added', { output_index: index, item: empty })
      return kind.part ? [added, event(`${kind.part}.added`, { ...place, part: contentOf(block, '') })] : [added]
    },
    delta(index, delta) {
      const { kind, place, extra } = view(index)
      return event(`${kind.text}.delta`, { ...place, delta, ...extra })
    },
    close(index) {
      const { block, item, kind, place, extra } = view(index)
      return [
        event(`${kind.text}.done`, { ...place, [kind.part ? 'text' : 'arguments']: block.text, ...extra }),
        ...(kind.part ? [event(`${kind.part}.done`, { ...place, part: contentOf(block, block.text) })] : []),
        event('output_item.done', { output_index: index, item }),
      ]
    },
  })
  const last = event(statusOf(reply), { response: responseOf(items, reply, request) })
  return { contentType: EVENT_STREAM, opening, parts, closing: [...closing, last] }
}

export function renderBody(reply: Reply, request: LlmRequest): unknown {
  return responseOf(outputOf(joinParts(reply.parts), reply, request), reply, request)
}

/** What comes before a tool's own name in its flat name. */
export function namespacePrefix(namespace: string): string {
  return namespace === '' || namespace.endsWith('__') ? namespace : `${namespace}__`
}

// Keyed by request, so each mock sees only its own output, and the output goes when the mock does.
const outputs = new WeakMap<LlmRequest, readonly Item[]>()

/** The items that an id stands for, and for a response's id also its request. Ids hold their request's index. */
export function findStored(
  id: string,
  earlier: readonly LlmRequest[],
): { items: readonly Item[]; request?: LlmRequest } | undefined {
  const request = earlier[Number(id.split('_')[1])]
  const items = request && outputs.get(request)
  if (!items) return undefined
  if (id === `resp_${request.index}`) return { items, request }
  const item = items.find((each) => each.id === id)
  return item && { items: [item] }
}

function outputOf(blocks: readonly Part[], reply: Reply, request: LlmRequest): Item[] {
  const items = blocks.map((block, index) =>
    itemOf(block, `${request.index}_${index}`, index === blocks.length - 1 ? statusOf(reply) : 'completed', request),
  )
  if (request.params.store !== false) outputs.set(request, items)
  return items
}

function itemOf(part: Part, key: string, status: string, { tools, params }: LlmRequest): Item {
  if (part.type === 'toolCall') {
    const namespace = tools.find(({ name }) => name === part.call.name)?.namespace
    const name = part.call.name.slice(namespacePrefix(namespace ?? '').length)
    return {
      id: `fc_${key}`,
      type: 'function_call',
      status,
      call_id: part.call.id,
      name,
      namespace,
      arguments: part.text,
    }
  }

  const content = [contentOf(part, part.text)]
  if (part.type === 'text') return { id: `msg_${key}`, type: 'message', status, role: 'assistant', content }
  // Without `store`, clients send reasoning back only if it has encrypted content.
  const encrypts = Array.isArray(params.include) && params.include.includes('reasoning.encrypted_content')
  return { id: `rs_${key}`, type: 'reasoning', summary: content, ...(encrypts && { encrypted_content: 'bW9jaw==' }) }
}

function contentOf({ type }: Part, text: string): object {
  return type === 'text' ? { type: 'output_text', text, annotations: [], logprobs: [] } : { type: 'summary_text', text }
}

function statusOf({ finish }: Reply): string {
  return finish === 'length' ? 'incomplete' : 'completed'
}

function responseOf(items: readonly Item[], reply: Reply, request: LlmRequest): object {
  const { input, output } = reply.usage
  return {
    ...envelope(request),
    status: statusOf(reply),
    incomplete_details: reply.finish === 'length' ? { reason: 'max_output_tokens' } : null,
    output: items,
    usage: {
      input_tokens: input,
      input_tokens_details: { cached_tokens: 0 },
      output_tokens: output,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: input + output,
    },
  }
}

function envelope({ index, model }: LlmRequest): object {
  return { id: `resp_${index}`, object: 'response', created_at: CREATED, model, error: null, incomplete_details: null }
}
