import { isIntegerFrom, isRecord } from '../../../src/base/values.ts'
import type { LlmMessage, LlmTool, LlmToolResult } from '../../conversation/request.ts'
import type { ParsedRequest } from '../format.ts'
import { asArray, asRecord, asString, MalformedRequest } from '../malformed.ts'
import { append, assistant, parseContent, splitSystem, thought, withAddedTools } from '../messages.ts'
import { findObjections } from './objections.ts'

type ToolNames = Map<string, string>

export function parse(body: unknown): ParsedRequest {
  const { model, stream, system, messages: sent, tools, ...params } = asRecord(body, 'the body')
  const messages: LlmMessage[] = []
  const names: ToolNames = new Map()
  for (const [index, message] of asArray(sent, 'messages').entries()) {
    for (const piece of parseMessage(message, `messages[${index}]`, names)) append(messages, piece)
  }
  if (messages.length === 0) throw new MalformedRequest('messages', 'at least one message', sent)
  // The provider insists on it, but a request typed by hand rarely has it and no reply depends on it.
  if (!isIntegerFrom(params.max_tokens ?? 0, 0))
    throw new MalformedRequest('max_tokens', 'an integer', params.max_tokens)

  return {
    model: asString(model, 'model'),
    stream: stream === true,
    ...splitSystem(messages, parseContent(system ?? '', 'system').text),
    tools: withAddedTools(
      asArray(tools ?? [], 'tools').map((tool, index) => parseTool(tool, `tools[${index}]`)),
      messages,
      ({ type, tool }) =>
        type === 'tool_addition' && isRecord(tool) && tool.definition ? [parseTool(tool.definition, 'definition')] : [],
    ),
    params,
    objections: findObjections(body),
  }
}

function parseMessage(value: unknown, place: string, names: ToolNames): LlmMessage[] {
  const { role, content } = asRecord(value, place)
  const field = `${place}.content`
  if (role !== 'user' && role !== 'assistant' && role !== 'system') {
    throw new MalformedRequest(`${place}.role`, 'user, assistant or system', role)
  }
  if (role === 'system' || !Array.isArray(content)) return [{ role, ...parseContent(content, field) }]
  if (role === 'user') return parseUser(content, field, names)
  return content.map((block, index) => parseAssistantBlock(block, `${field}[${index}]`, names))
}

/** Keeps the order, since the provider refuses text that comes before a tool result. */
function parseUser(blocks: readonly unknown[], field: string, names: ToolNames): LlmMessage[] {
  const messages: LlmMessage[] = []
  let others: unknown[] = []
  const flush = (): void => {
    if (others.length > 0) messages.push({ role: 'user', ...parseContent(others, field) })
    others = []
  }
  for (const [index, block] of blocks.entries()) {
    if (isRecord(block) && block.type === 'tool_result') {
      flush()
      messages.push(parseResult(block, `${field}[${index}]`, names))
    } else others.push(block)
  }
  flush()
  return messages
}

function parseResult(block: Record<string, unknown>, field: string, names: ToolNames): LlmToolResult {
  const callId = asString(block.tool_use_id, `${field}.tool_use_id`)
  return {
    role: 'tool',
    callId,
    name: names.get(callId) ?? '',
    ...parseContent(block.content ?? '', `${field}.content`),
    ...(block.is_error === true && { isError: true }),
  }
}

function parseAssistantBlock(value: unknown, field: string, names: ToolNames): LlmMessage {
  const block = asRecord(value, field)
  if (block.type === 'text') return assistant({ text: asString(block.text, `${field}.text`) })
  if (block.type === 'thinking') return thought(asString(block.thinking, `${field}.thinking`))
  if (block.type !== 'tool_use') return assistant({ attachments: [block] })

  const id = asString(block.id, `${field}.id`)
  const name = asString(block.name, `${field}.name`)
  names.set(id, name)
  return assistant({ toolCalls: [{ id, name, args: asRecord(block.input, `${field}.input`) }] })
}

function parseTool(value: unknown, field: string): LlmTool {
  const { type, name = type, description, input_schema: parameters } = asRecord(value, field)
  return {
    name: asString(name, `${field}.name`),
    description: asString(description ?? '', `${field}.description`),
    parameters,
  }
}
