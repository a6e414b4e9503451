import { isRecord } from '../../../src/base/values.ts'
import type { LlmMessage, LlmTool, LlmToolCall } from '../../conversation/request.ts'
import type { ParsedRequest, Target } from '../format.ts'
import { asArray, asCount, asRecord, asString, MalformedRequest } from '../malformed.ts'
import { parseArguments, parseContent, splitSystem } from '../messages.ts'

export function parse(body: unknown, { pathname }: Target): ParsedRequest {
  const { model, stream, messages: sent, tools, ...params } = asRecord(body, 'the body')
  const toolNames = new Map<string, string>()
  const all = asArray(sent, 'messages').map((message, index) => parseMessage(message, `messages[${index}]`, toolNames))
  if (all.length === 0) throw new MalformedRequest('messages', 'at least one message', sent)
  asCount(params.n, 'n', 128)
  const functions = asArray(params.functions ?? [], 'functions').map((each) => ({ function: each }))

  return {
    model: asString(model ?? deploymentIn(pathname), 'model'),
    stream: stream === true,
    ...splitSystem(all),
    tools: asArray(tools ?? functions, 'tools').map((tool, index) => parseTool(tool, `tools[${index}]`)),
    params,
    objections: findObjections(sent as unknown[], params, stream),
    hasLegacyFunctions: !tools && functions.length > 0,
  }
}

function findObjections(messages: readonly unknown[], params: Record<string, unknown>, stream: unknown): string[] {
  const hasNoCalls = (message: unknown): boolean =>
    isRecord(message) && Array.isArray(message.tool_calls) && message.tool_calls.length === 0
  return [
    ...(messages.some(hasNoCalls) ? ['A message has an empty list of tool_calls. Leave the field out.'] : []),
    ...(params.stream_options && stream !== true ? ['stream_options is only allowed with stream: true.'] : []),
  ]
}

/** Azure names the model in the path, and a server with one model needs no name. */
function deploymentIn(pathname: string): string {
  return /\/deployments\/([^/]+)\/chat\/completions$/.exec(pathname)?.[1] ?? ''
}

function parseMessage(value: unknown, field: string, toolNames: Map<string, string>): LlmMessage {
  const message = asRecord(value, field)
  switch (message.role) {
    case 'system':
    case 'developer':
      return { role: 'system', ...parseContent(message.content, `${field}.content`) }
    case 'user':
      return { role: 'user', ...parseContent(message.content, `${field}.content`) }
    case 'assistant':
      return parseAssistant(message, field, toolNames)
    case 'tool': {
      const callId = asString(message.tool_call_id, `${field}.tool_call_id`)
      return {
        role: 'tool',
        callId,
        name: toolNames.get(callId) ?? '',
        ...parseContent(message.content, `${field}.content`),
      }
    }
    case 'function': {
      const name = asString(message.name, `${field}.name`)
      return { role: 'tool', callId: '', name, ...parseContent(message.content ?? '', `${field}.content`) }
    }
    default:
      throw new MalformedRequest(`${field}.role`, 'system, developer, user, assistant, tool or function', message.role)
  }
}

function parseAssistant(message: Record<string, unknown>, field: string, toolNames: Map<string, string>): LlmMessage {
  const toolCalls = asArray(message.tool_calls ?? [], `${field}.tool_calls`).map((call, index) =>
    parseToolCall(call, `${field}.tool_calls[${index}]`),
  )
  for (const { id, name } of toolCalls) toolNames.set(id, name)
  if (message.function_call) toolCalls.push(parseToolCall({ id: '', function: message.function_call }, field))

  const reasoning = message.reasoning_content
  return {
    role: 'assistant',
    text: parseContent(message.content ?? message.refusal ?? '', `${field}.content`).text,
    ...(typeof reasoning === 'string' && reasoning !== '' && { reasoning }),
    ...(toolCalls.length > 0 && { toolCalls }),
  }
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

function parseTool(value: unknown, field: string): LlmTool {
  const tool = asRecord(value, field)
  const kind = tool.type === 'custom' ? 'custom' : 'function'
  const { name, description, parameters } = asRecord(tool[kind], `${field}.${kind}`)
  return {
    name: asString(name, `${field}.${kind}.name`),
    description: asString(description ?? '', `${field}.${kind}.description`),
    parameters,
    ...(kind === 'custom' && { freeform: true }),
  }
}
