import type { EventInit } from '../../events/types.ts'
import { type Part, textOfParts, toolEvents } from '../gemini-family/parts.ts'

export interface QwenRecord {
  type?: string
  timestamp?: string
  sessionId?: string
  /** `'real_user'` for a prompt. */
  provenance?: string
  message?: { parts?: Part[] }
}

export function toEvents(raw: QwenRecord): EventInit[] {
  const { type, provenance = 'real_user', sessionId: session, message: { parts = [] } = {} } = raw
  const text = textOfParts(parts)
  const events: EventInit[] = toolEvents(parts)
  if (text.trim() && type === 'assistant') events.unshift({ type: 'message.assistant', text })
  if (text.trim() && type === 'user')
    events.push({ type: 'message.user', source: provenance === 'real_user' ? 'user' : 'program', text })
  return events.map((event) => ({ ...event, session, raw }))
}
