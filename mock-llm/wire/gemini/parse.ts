import type { LlmMessage, LlmTool, LlmToolCall, LlmToolResult } from '../../conversation/request.ts'
import type { ParsedRequest, Target } from '../format.ts'
import { asArray, asCount, asRecord, asString, MalformedRequest } from '../malformed.ts'
import { append, assistant, thought, toContent } from '../messages.ts'
import { fieldOf } from './config.ts'
import { findObjections } from './objections.ts'
import { callIdIn } from './render.ts'

type Fields = Record<string, unknown>

// The provider takes each field in camel case or in snake case, and a lone value in place of a list.
export function parse(body: unknown, { pathname }: Target): ParsedRequest {
  const { contents, systemInstruction, system_instruction, tools, ...params } = asRecord(body, 'the body')
  const messages: LlmMessage[] = []
  const open: LlmToolCall[] = []
  for (const [index, value] of listOf(contents, 'contents').entries()) {
    const field = `contents[${index}]`
    const { role, parts } = asRecord(value, field)
    if (role === 'model') {
      for (const [at, part] of listOf(parts ?? [], `${field}.parts`).entries()) {
        const piece = parseModelPart(part, `${field}.parts[${at}]`, `call_${index}_${at}`)
        if (piece.role === 'assistant') open.push(...(piece.toolCalls ?? []))
        append(messages, piece)
      }
    } else if (!role || role === 'user' || role === 'function') messages.push(...parseUser(parts, field, open))
    else throw new MalformedRequest(`${field}.role`, 'user or model', role)
  }
  if (messages.length === 0) throw new MalformedRequest('contents', 'at least one message', contents)

  const system = asRecord(systemInstruction ?? system_instruction ?? {}, 'systemInstruction')
  const start = pathname.includes('/models/') ? pathname.lastIndexOf('/models/') + 8 : pathname.lastIndexOf('/') + 1
  const model = decodeURIComponent(pathname.slice(start, pathname.lastIndexOf(':')))
  asCount(fieldOf(params, 'generationConfig', 'candidateCount'), 'candidateCount', 8)
  return {
    model,
    stream: pathname.endsWith(':streamGenerateContent'),
    system: parseUser(system.parts ?? [], 'systemInstruction', [])[0]?.text ?? '',
    messages,
    tools: listOf(tools ?? [], 'tools').flatMap((tool, index) => parseTools(tool, `tools[${index}]`)),
    params,
    objections: findObjections([contents].flat(), model),
  }
}

function parseModelPart(part: Fields, field: string, placeId: string): LlmMessage {
  const call = part.functionCall ?? part.function_call
  if (call) {
    const { id, name, args } = asRecord(call, `${field}.functionCall`)
    const callId = id || callIdIn(part.thoughtSignature ?? part.thought_signature) || placeId
    const toolCall = {
      id: asString(callId, `${field}.functionCall.id`),
      name: asString(name, `${field}.functionCall.name`),
      args: args ?? {},
    }
    return assistant({ toolCalls: [toolCall] })
  }
  if (typeof part.text !== 'string') return assistant({ attachments: [part] })
  return part.thought ? thought(part.text) : assistant({ text: part.text })
}

/** The results come first, wherever they stand in the turn. */
function parseUser(parts: unknown, place: string, open: LlmToolCall[]): LlmMessage[] {
  const results: LlmMessage[] = []
  const texts: string[] = []
  const attachments: unknown[] = []
  for (const [index, part] of listOf(parts, `${place}.parts`).entries()) {
    const result = part.functionResponse ?? part.function_response
    if (result) results.push(parseResult(result, `${place}.parts[${index}].functionResponse`, open))
    else if (typeof part.text === 'string') texts.push(part.text)
    else attachments.push(part)
  }
  return texts.length + attachments.length > 0
    ? [...results, { role: 'user', ...toContent(texts, attachments) }]
    : results
}

/** Ids are optional and the provider only counts, so a result takes the open call that fits it best. */
function parseResult(value: unknown, field: string, open: LlmToolCall[]): LlmToolResult {
  const { id, name, response, parts } = asRecord(value, field)
  const sentName = asString(name, `${field}.name`)
  const best = open.find((call) => call.id === id) ?? open.find((call) => call.name === name) ?? open[0]
  if (best) open.splice(open.indexOf(best), 1)

  const fields = asRecord(response ?? {}, `${field}.response`)
  return {
    role: 'tool',
    callId: best?.id ?? asString(id ?? sentName, `${field}.id`),
    name: best?.name ?? '',
    ...toContent([resultText(fields)], asArray(parts ?? [], `${field}.parts`)),
    ...(Boolean(fields.error) && { isError: true }),
  }
}

/** A result has to be an object, so clients wrap text in one. */
function resultText(response: Fields): string {
  const keys = Object.keys(response).filter((key) => key !== 'name')
  const inner = response.output ?? response.content ?? response.result ?? response.error
  if (keys.length !== 1 || inner === undefined) return JSON.stringify(response)
  return typeof inner === 'string' ? inner : JSON.stringify(inner)
}

function parseTools(tool: Fields, place: string): LlmTool[] {
  return Object.entries(tool).flatMap(([kind, value]): LlmTool[] => {
    if (kind !== 'functionDeclarations' && kind !== 'function_declarations') {
      return [{ name: kind, description: '', parameters: undefined }]
    }
    return listOf(value, `${place}.${kind}`).map((each, index) => ({
      name: asString(each.name, `${place}.${kind}[${index}].name`),
      description: asString(each.description ?? '', `${place}.${kind}[${index}].description`),
      parameters: each.parametersJsonSchema ?? each.parameters_json_schema ?? each.parameters,
      ...(each.parameters != null && { openApi: true }),
    }))
  })
}

function listOf(value: unknown, field: string): Fields[] {
  const list = value && typeof value === 'object' && !Array.isArray(value) ? [value] : asArray(value, field)
  return list.map((each, index) => asRecord(each, `${field}[${index}]`))
}
