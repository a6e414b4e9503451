import { isRecord } from '../../src/base/values.ts'
import type { LlmMessage, LlmRequest, LlmTool } from '../conversation/request.ts'
import { asRecord, asString, MalformedRequest } from './malformed.ts'

export type AssistantMessage = Extract<LlmMessage, { role: 'assistant' }>

export interface Content {
  text: string
  attachments?: unknown[]
}

const TEXT_TYPES = new Set<unknown>(['text', 'input_text', 'output_text'])

/** Reads a string or a list of typed parts. */
export function parseContent(content: unknown, field: string): Content {
  if (typeof content === 'string') return { text: content }
  if (!Array.isArray(content)) throw new MalformedRequest(field, 'a string or an array', content)

  const texts: string[] = []
  const attachments: unknown[] = []
  for (const [index, value] of content.entries()) {
    const part = asRecord(value, `${field}[${index}]`)
    if (TEXT_TYPES.has(part.type)) texts.push(asString(part.text, `${field}[${index}].text`))
    else attachments.push(part)
  }
  return toContent(texts, attachments)
}

export function toContent(texts: readonly string[], attachments: unknown[]): Content {
  return { text: texts.join('\n'), ...(attachments.length > 0 && { attachments }) }
}

export function parseArguments(json: string): unknown {
  try {
    return JSON.parse(json)
  } catch {
    // Models do write broken arguments, and providers take them back as history.
    return json
  }
}

/** Moves the system messages that open a conversation to the end of its system prompt. */
export function splitSystem(all: readonly LlmMessage[], prompt = ''): Pick<LlmRequest, 'system' | 'messages'> {
  const firstOther = all.findIndex(({ role }) => role !== 'system')
  const count = firstOther === -1 ? all.length : firstOther
  const opening = all.slice(0, count)
  // A message that only carries tools has nothing for the system prompt, so it stays.
  const carriers = opening.filter(({ text, attachments }) => text === '' && attachments)
  const texts = opening.filter((message) => !carriers.includes(message)).map(({ text }) => text)
  const messages = carriers.length > 0 ? [...carriers, ...all.slice(count)] : all.slice(count)
  return { system: (prompt ? [prompt, ...texts] : texts).join('\n'), messages }
}

/** Appends a message. Pieces of the assistant's that follow each other are one turn, so they become one message. */
export function append(messages: LlmMessage[], next: LlmMessage): void {
  const last = messages.at(-1)
  if (last?.role !== 'assistant' || next.role !== 'assistant') {
    messages.push(next)
    return
  }

  messages[messages.length - 1] = {
    ...last,
    ...next,
    text: last.text + next.text,
    ...(last.reasoning && next.reasoning && { reasoning: last.reasoning + next.reasoning }),
    ...(last.toolCalls && next.toolCalls && { toolCalls: [...last.toolCalls, ...next.toolCalls] }),
    ...(last.attachments && next.attachments && { attachments: [...last.attachments, ...next.attachments] }),
  }
}

/** The request's own tools, and after them those that the attachments of its messages add. */
export function withAddedTools(
  tools: readonly LlmTool[],
  messages: readonly LlmMessage[],
  toolsIn: (attachment: Record<string, unknown>) => LlmTool[],
): LlmTool[] {
  const all = [...tools]
  for (const { attachments } of messages) {
    if (!attachments) continue
    for (const tool of attachments.filter(isRecord).flatMap(toolsIn)) {
      if (!all.some(({ name }) => name === tool.name)) all.push(tool)
    }
  }
  return all
}

export function assistant(fields: Partial<AssistantMessage>): AssistantMessage {
  return { role: 'assistant', text: '', ...fields }
}

export function thought(reasoning: string): AssistantMessage {
  return assistant(reasoning ? { reasoning } : {})
}
