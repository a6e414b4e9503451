import type { EventInit } from '../../events/types.ts'
import { type Part, textOfParts, toolEvents } from '../gemini-family/parts.ts'

export interface GeminiRecord {
  id?: string
  timestamp?: string
  type?: string
  content?: string | Part[]
  toolCalls?: Part['functionCall'][]
}

/** What Gemini CLI adds to the user's words. */
export const BOILERPLATE = /\n*<(session_context|hook_context)>.*?<\/\1>\n*/gs

/** Gemini CLI marks a tool's output as untrusted for its model. */
export function unwrap(text: string): string {
  return text.replace(/<untrusted_context[^>\n]*>\n(.*?)\n<\/untrusted_context>/gs, '$1')
}

/**
 * Gemini CLI writes a message again whenever it changes, so the mapper remembers what it has seen. It ignores the
 * records that take a failed prompt out of the history: the prompt was still made.
 */
export function createMapper(session: string): (record: GeminiRecord) => EventInit[] {
  const seen = new Set<string>()
  return (raw) =>
    eventsOf(raw).flatMap((event) => {
      const key = `${event.type} ${'callId' in event ? event.callId : raw.id}`
      if (seen.has(key)) return []
      seen.add(key)
      return [{ ...event, session, raw }]
    })
}

function eventsOf({ type, content = [], toolCalls = [] }: GeminiRecord): EventInit[] {
  if (type !== 'user' && type !== 'gemini') return []
  const parts = typeof content === 'string' ? [{ text: content }] : content
  const tools = toolEvents([...parts, ...toolCalls.map((functionCall) => ({ functionCall }))]).map((event) => ({
    ...event,
    // It puts the tool's name before the id that the model gave.
    callId: event.callId.replace(`${event.name}__`, ''),
    ...(event.type === 'tool.result' && { text: unwrap(event.text) }),
  }))
  const text = textOfParts(parts).replace(BOILERPLATE, '')
  if (text.trim() === '') return tools
  return type === 'user'
    ? [...tools, { type: 'message.user', source: 'user', text }]
    : [{ type: 'message.assistant', text }, ...tools]
}
