import type { LlmMessage, LlmTool, LlmToolCall } from '../../conversation/request.ts'
import type { ParsedRequest } from '../format.ts'
import { asArray, asRecord, asString, MalformedRequest } from '../malformed.ts'

export function parse(body: unknown): ParsedRequest {
  const { model, stream, messages: sent, tools, ...params } = asRecord(body, 'the body')
  const toolNames = new Map<string, string>()
  const all = asArray(sent, 'messages').map((message, index) => parseMessage(message, `messages[${index}]`, toolNames))
  if (all.length === 0) throw new MalformedRequest('messages', 'at least one message', sent)

  const firstOther = all.findIndex(({ role }) => role !== 'system')
  const system = all.splice(0, firstOther === -1 ? all.length : firstOther)
  return {
    model: asString(model, 'model'),
    stream: stream === true,
    system: system.map(({ text }) => text).join('\n'),
    messages: all,
    tools: asArray(tools ?? [], 'tools').map((tool, index) => parseTool(tool, `tools[${index}]`)),
    params,
  }
}

function parseMessage(value: unknown, field: string, toolNames: Map<string, string>): LlmMessage {
  const message = asRecord(value, field)
  switch (message.role) {
    case 'system':
    case 'developer':
      return { role: 'system', ...parseContent(message.content, field) }
    case 'user':
      return { role: 'user', ...parseContent(message.content, field) }
    case 'assistant':
      return parseAssistant(message, field, toolNames)
    case 'tool': {
      const callId = asString(message.tool_call_id, `${field}.tool_call_id`)
      return { role: 'tool', callId, name: toolNames.get(callId) ?? '', ...parseContent(message.content, field) }
    }
    default:
      throw new MalformedRequest(`${field}.role`, 'system, developer, user, assistant or tool', message.role)
  }
}

function parseAssistant(message: Record<string, unknown>, field: string, toolNames: Map<string, string>): LlmMessage {
  const toolCalls = asArray(message.tool_calls ?? [], `${field}.tool_calls`).map((call, index) =>
    parseToolCall(call, `${field}.tool_calls[${index}]`),
  )
  for (const { id, name } of toolCalls) toolNames.set(id, name)

  const reasoning = message.reasoning_content
  return {
    role: 'assistant',
    text: parseContent(message.content ?? '', field).text,
    ...(typeof reasoning === 'string' && reasoning !== '' && { reasoning }),
    ...(toolCalls.length > 0 && { toolCalls }),
  }
}

function parseContent(content: unknown, field: string): { text: string; attachments?: unknown[] } {
  if (typeof content === 'string') return { text: content }
  if (!Array.isArray(content)) throw new MalformedRequest(`${field}.content`, 'a string or an array', content)

  const texts: string[] = []
  const attachments: unknown[] = []
  for (const [index, value] of content.entries()) {
    const part = asRecord(value, `${field}.content[${index}]`)
    if (part.type === 'text') texts.push(asString(part.text, `${field}.content[${index}].text`))
    else attachments.push(part)
  }
  return { text: texts.join('\n'), ...(attachments.length > 0 && { attachments }) }
}

function parseToolCall(value: unknown, field: string): LlmToolCall {
  const call = asRecord(value, field)
  const kind = call.type === 'custom' ? 'custom' : 'function'
  const { name, input, arguments: json } = asRecord(call[kind], `${field}.${kind}`)
  return {
    id: asString(call.id, `${field}.id`),
    name: asString(name, `${field}.${kind}.name`),
    args: kind === 'custom' ? input : parseArguments(asString(json, `${field}.function.arguments`)),
  }
}

function parseArguments(json: string): unknown {
  try {
    return JSON.parse(json)
  } catch {
    // Models do write broken arguments, and providers take them back as history.
    return json
  }
}

function parseTool(value: unknown, field: string): LlmTool {
  const tool = asRecord(value, field)
  const kind = tool.type === 'custom' ? 'custom' : 'function'
  const { name, description, parameters } = asRecord(tool[kind], `${field}.${kind}`)
  return {
    name: asString(name, `${field}.${kind}.name`),
    description: asString(description ?? '', `${field}.${kind}.description`),
    parameters,
  }
}
