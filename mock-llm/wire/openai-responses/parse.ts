import { isRecord } from '../../../src/base/values.ts'
import type { LlmMessage, LlmRequest, LlmTool } from '../../conversation/request.ts'
import type { ParsedRequest, Target } from '../format.ts'
import { asArray, asRecord, asString, MalformedRequest } from '../malformed.ts'
import { append, assistant, parseArguments, parseContent, splitSystem, thought, withAddedTools } from '../messages.ts'
import type { Store } from '../store.ts'
import { sinceCompaction, summaryIn } from './compaction.ts'
import { conversationId, toItems } from './conversations.ts'
import { namespacePrefix } from './render.ts'

type Fields = Record<string, unknown>

export function parse(body: unknown, { pathname }: Target, store: Store): ParsedRequest {
  const { model, stream, input, tools, ...params } = asRecord(body, 'the body')
  const instructions = asString(params.instructions ?? '', 'instructions')
  const conversation = conversationId(params)
  // A test may well use a made-up id, or one from a handler of its own.
  const isForeign = conversation !== '' && !conversation.startsWith(`conv_${store.tag}`)
  const continued = continuedId(params, isForeign ? '' : conversation)
  const items = toItems(input ?? (continued ? [] : input), 'input')
  const sent = items.map((item, index) => parseItem(item, `input[${index}]`))
  if (continued) sent.unshift(assistant({ unknownId: continued }))
  if (sent.length === 0) throw new MalformedRequest('input', 'at least one item', input)

  const isRecalled = sent.some((piece) => piece.role === 'assistant' && piece.unknownId !== undefined)
  const pieces = isRecalled ? sent.flatMap((piece) => resolve(piece, store)) : sent
  const compacts = pathname.endsWith('/compact') || items.some(({ type }) => type === 'compaction_trigger')
  return {
    model: asString(model, 'model'),
    stream: stream === true,
    ...assemble(pieces, instructions),
    tools: withAddedTools(parseTools(tools ?? [], 'tools'), pieces, parseAddedTools),
    params,
    items,
    isRecalled,
    side: compacts ? 'compaction' : undefined,
    objections: [
      ...(isForeign ? [`The conversation '${conversation}' was not found, as this mock did not make it.`] : []),
      ...(params.store === false && items.some(isBareReasoning) ? [BARE_REASONING] : []),
    ],
  }
}

const BARE_REASONING =
  'With store: false, a reasoning item that comes back needs its encrypted_content. Return the item as it was received.'

function isBareReasoning({ type, id, encrypted_content }: Fields): boolean {
  return type === 'reasoning' && Boolean(id) && !encrypted_content
}

/** The id of the response or the conversation that a request goes on from, or `''`. */
function continuedId(params: Fields, conversation: string): string {
  const previous = asString(params.previous_response_id ?? '', 'previous_response_id')
  if (previous && conversation)
    throw new MalformedRequest('previous_response_id', 'left out beside conversation', previous)
  return previous || conversation
}

function assemble(pieces: readonly LlmMessage[], instructions: string): Pick<LlmRequest, 'system' | 'messages'> {
  const messages: LlmMessage[] = []
  const names = new Map<string, string>()
  for (const piece of pieces) {
    if (piece.role === 'assistant') for (const { id, name } of piece.toolCalls ?? []) names.set(id, name)
    append(messages, piece.role === 'tool' ? { ...piece, name: names.get(piece.callId) ?? piece.name } : piece)
  }
  return splitSystem(messages, instructions)
}

/** Swaps a reference for the item, the conversation, or all that led up to the response and the response itself. */
function resolve(piece: LlmMessage, store: Store): LlmMessage[] {
  const id = (piece.role === 'assistant' && piece.unknownId) || ''
  const parseAll = (items: readonly Fields[]): LlmMessage[] => items.map((item) => parseItem(item, 'a stored item'))
  const item = store.items.get(id)
  if (item) return parseAll([item])
  const conversation = store.conversations.get(id)
  if (conversation) return parseAll(sinceCompaction(conversation.items))
  const stored = store.responses.get(id)
  if (!stored) return [piece]

  const { output } = stored.body
  // The system messages of the input carry over, but `instructions` does not.
  const { system, params, messages } = stored.request
  const text = params.instructions ? system.slice(String(params.instructions).length + 1) : system
  const earlier = output.some(({ type }) => type === 'compaction') ? [] : messages
  return [...(text ? [{ role: 'system', text } as const] : []), ...earlier, ...parseAll(output)]
}

function parseItem(item: Fields, field: string): LlmMessage {
  const type = asString(item.type ?? (item.id && !item.role ? 'item_reference' : 'message'), `${field}.type`)
  switch (type) {
    case 'message':
      return parseMessage(item, field)
    case 'item_reference':
      return assistant({ unknownId: asString(item.id, `${field}.id`) })
    case 'reasoning': {
      const parts = [...asArray(item.summary, `${field}.summary`), ...asArray(item.content ?? [], `${field}.content`)]
      return thought(parts.map((part) => asRecord(part, `${field}.summary[]`).text).join('\n'))
    }
    case 'function_call':
      return parseCall(item, field, parseArguments(asString(item.arguments, `${field}.arguments`)))
    case 'custom_tool_call':
      return parseCall(item, field, item.input)
    case 'function_call_output':
    case 'custom_tool_call_output': {
      const callId = asString(item.call_id ?? (type === 'function_call_output' ? '' : undefined), `${field}.call_id`)
      const name = item.name ? flatName(item, field) : ''
      return { role: 'tool', callId, name, ...parseContent(item.output, `${field}.output`) }
    }
    case 'compaction':
      return assistant({ text: summaryIn(item), attachments: [item] })
    case 'additional_tools':
      return { role: 'system', text: '', attachments: [item] }
    default:
      return { role: type.endsWith('_call') ? 'assistant' : 'user', text: '', attachments: [item] }
  }
}

function parseMessage({ role, content }: Fields, field: string): LlmMessage {
  if (role !== 'system' && role !== 'developer' && role !== 'user' && role !== 'assistant') {
    throw new MalformedRequest(`${field}.role`, 'system, developer, user or assistant', role)
  }
  return { role: role === 'developer' ? 'system' : role, ...parseContent(content, `${field}.content`) }
}

function parseCall(item: Fields, field: string, args: unknown): LlmMessage {
  return assistant({
    toolCalls: [{ id: asString(item.call_id, `${field}.call_id`), name: flatName(item, field), args }],
  })
}

function flatName({ namespace, name }: Fields, field: string): string {
  return namespacePrefix(asString(namespace ?? '', `${field}.namespace`)) + asString(name, `${field}.name`)
}

function parseAddedTools({ type, tools }: Fields): LlmTool[] {
  if (type !== 'additional_tools' && type !== 'tool_search_output') return []
  // `functions` is the default namespace, whose tools are called by their own names.
  const unwrapped = asArray(tools, `${type}.tools`).flatMap((tool) =>
    isRecord(tool) && tool.type === 'namespace' && tool.name === 'functions' ? tool.tools : [tool],
  )
  return parseTools(unwrapped, `${type}.tools`)
}

function parseTools(tools: unknown, place: string, namespace = ''): LlmTool[] {
  return asArray(tools, place).flatMap((value, index): LlmTool | LlmTool[] => {
    const field = `${place}[${index}]`
    const tool = asRecord(value, field)
    // The provider's own tools, such as `web_search`, have only a type.
    const isNamed = tool.type === 'function' || tool.type === 'custom' || tool.type === 'namespace'
    const name = asString(isNamed ? tool.name : (tool.name ?? tool.type), `${field}.name`)
    if (tool.type === 'namespace') return parseTools(tool.tools, `${field}.tools`, name)
    return {
      name: namespacePrefix(namespace) + name,
      description: asString(tool.description ?? '', `${field}.description`),
      parameters: tool.parameters,
      ...(namespace && { namespace }),
      ...(tool.type === 'custom' && { freeform: true }),
    }
  })
}
