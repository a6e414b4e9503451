import type { EventInit } from '../../events/types.ts'
import { textOf } from '../kit/content.ts'
import type { DshRecord } from './native.ts'

/** The record types that become events. The plugin sends no others. */
export const MAPPED: ReadonlySet<string> = new Set<DshRecord['type']>([
  'turn/start',
  'turn/end',
  'user/message',
  'assistant/message',
  'tool/call',
  'tool/result',
  'approval/asked',
  'approval/decided',
])

export type Mapper = (session: string, record: DshRecord) => EventInit | undefined

/** Turns dsh's records into events, live and from the log alike. A result names no tool, so it remembers the calls. */
export function createMapper(): Mapper {
  const tools = new Map<string, string>()
  return (session, record) => {
    if (record.type === 'tool/call') tools.set(`${session}/${record.data.callId}`, record.data.name)
    const event = toEvent(record, (callId) => tools.get(`${session}/${callId}`) ?? '')
    return event && { ...event, session, raw: record }
  }
}

function toEvent({ type, data }: DshRecord, toolOf: (callId: string) => string): EventInit | undefined {
  switch (type) {
    case 'turn/start':
      return { type: 'turn.start' }
    case 'turn/end': {
      const { kind, error } = data.reason
      if (kind === 'aborted' || kind === 'interrupted') return { type: 'turn.end', status: 'interrupted' }
      if (kind === 'blocked') return { type: 'turn.end', status: 'failed', error: 'A plugin rejected the step' }
      if (error) return { type: 'turn.end', status: 'failed', error: `${error.message} (${error.code})` }
      return { type: 'turn.end', status: 'completed' }
    }
    case 'user/message': {
      const { kind, ...details } = data.source
      return { type: 'message.user', source: kind, text: textOf(data.content), details }
    }
    case 'assistant/message': {
      const text = textOf(data.message.content)
      return text === '' ? undefined : { type: 'message.assistant', text }
    }
    case 'tool/call':
      return { type: 'tool.call', name: data.name, args: parseArguments(data.arguments), callId: data.callId }
    case 'tool/result': {
      const { toolCallId: callId = '', content = [], isError = false } = data.message.content[0] ?? {}
      return { type: 'tool.result', name: toolOf(callId), isError, text: textOf(content), callId }
    }
    case 'approval/asked':
      return {
        type: 'permission.ask',
        id: data.id,
        tool: data.toolName,
        details: { callId: data.callId, reason: data.reason },
      }
    case 'approval/decided':
      return { type: 'permission.reply', id: data.id, allowed: data.outcome.startsWith('allowed') }
    default:
      return undefined
  }
}

// dsh logs what the model wrote, JSON or not.
function parseArguments(json: string): unknown {
  try {
    return JSON.parse(json)
  } catch {
    return json
  }
}
