import type { LlmMessage, LlmRequest, LlmTool } from '../../conversation/request.ts'
import { isRecord } from '../../values.ts'
import type { ParsedRequest } from '../format.ts'
import { asArray, asRecord, asString, MalformedRequest } from '../malformed.ts'
import { append, assistant, parseArguments, parseContent, splitSystem, thought, withAddedTools } from '../messages.ts'
import { findStored, namespacePrefix } from './render.ts'

type Fields = Record<string, unknown>

export function parse(body: unknown): ParsedRequest {
  const { model, stream, input, tools, ...params } = asRecord(body, 'the body')
  const instructions = asString(params.instructions ?? '', 'instructions')
  const previous = asString(params.previous_response_id ?? '', 'previous_response_id')
  const items = typeof input === 'string' ? [{ role: 'user', content: input }] : (input ?? (previous ? [] : input))
  const pieces = asArray(items, 'input').map((item, index) => parseItem(item, `input[${index}]`))
  if (previous) pieces.unshift(assistant({ unknownId: previous }))
  if (pieces.length === 0) throw new MalformedRequest('input', 'at least one item', input)

  const refers = pieces.some((piece) => piece.role === 'assistant' && piece.unknownId !== undefined)
  const listed = parseTools(tools ?? [], 'tools')
  const complete = (all: readonly LlmMessage[]) => ({
    ...assemble(all, instructions),
    tools: withAddedTools(listed, all, parseAddedTools),
  })
  const recall: ParsedRequest['recall'] = (earlier) => complete(pieces.flatMap((piece) => resolve(piece, earlier)))
  return {
    model: asString(model, 'model'),
    stream: stream === true,
    ...complete(pieces),
    params,
    ...(refers && { recall }),
  }
}

function assemble(pieces: readonly LlmMessage[], instructions: string): Pick<LlmRequest, 'system' | 'messages'> {
  const messages: LlmMessage[] = []
  const names = new Map<string, string>()
  for (const piece of pieces) {
    if (piece.role === 'assistant') for (const { id, name } of piece.toolCalls ?? []) names.set(id, name)
    append(messages, piece.role === 'tool' ? { ...piece, name: names.get(piece.callId) ?? '' } : piece)
  }
  return splitSystem(messages, instructions)
}

/** Swaps a reference for the item, or for the whole conversation up to and with the response. */
function resolve(piece: LlmMessage, earlier: readonly LlmRequest[]): LlmMessage[] {
  const id = piece.role === 'assistant' ? piece.unknownId : undefined
  const stored = id === undefined ? undefined : findStored(id, earlier)
  if (!stored) return [piece]

  const output = stored.items.map((item) => parseItem(item, 'output'))
  if (!stored.request) return output
  // The system messages of the input carry over, but `instructions` does not.
  const { system, params, messages } = stored.request
  const text = params.instructions ? system.slice(String(params.instructions).length + 1) : system
  return [...(text ? [{ role: 'system', text } as const] : []), ...messages, ...output]
}

function parseItem(value: unknown, field: string): LlmMessage {
  const item = asRecord(value, field)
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
      const callId = asString(item.call_id, `${field}.call_id`)
      return { role: 'tool', callId, name: '', ...parseContent(item.output, `${field}.output`) }
    }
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
  const prefix = namespacePrefix(asString(item.namespace ?? '', `${field}.namespace`))
  const name = prefix + asString(item.name, `${field}.name`)
  return assistant({ toolCalls: [{ id: asString(item.call_id, `${field}.call_id`), name, args }] })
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
    }
  })
}
