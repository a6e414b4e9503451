import type { EventInit } from '../../events/types.ts'
import { contentText } from '../kit/extensions.ts'
import { nestedCallEvents } from './nested-calls.ts'

type Content = string | { text?: string }[]

interface Item {
  type: string
  id: string
  status?: string
  content?: Content
  fragments?: Content
}

type Payload =
  | { type: 'task_started' | 'turn_aborted' }
  | { type: 'task_complete'; error?: { message: string } }
  | { type: 'item_completed'; item: Item }
  | { type: 'function_call'; call_id: string; namespace?: string; name: string; arguments: string }
  | { type: 'custom_tool_call'; call_id: string; namespace?: string; name: string; input: string }
  | { type: 'function_call_output' | 'custom_tool_call_output'; call_id: string; output: Content }

/** A line of a rollout file. */
export interface CodexRecord {
  timestamp: string
  payload?: Payload & { turn_id?: string; forked_from_id?: string }
}

const TIMING = /^Wall time: [\d.]+ seconds\nOutput:\n?/
// Codex logs no status for a call that never ran, so its failure is recognised by the text of the result.
const REFUSAL =
  /^(unsupported (custom tool )?call|failed to parse|aborted by user|approval policy is|\w+( verification)? failed|(Command|Tool call) blocked by)/

/** Turns records into events. A result names neither its tool nor its outcome, so it remembers both. */
export function createMapper(session: string): (record: CodexRecord) => EventInit[] {
  const calls = new Map<string, { name: string; status?: string }>()
  let isInherited: boolean | undefined

  function toEvents(payload: Payload): EventInit | EventInit[] {
    switch (payload.type) {
      case 'task_started':
        return { type: 'turn.start' }
      case 'turn_aborted':
        return { type: 'turn.end', status: 'interrupted' }
      case 'task_complete':
        if (payload.error) return { type: 'turn.end', status: 'failed', error: payload.error.message }
        return { type: 'turn.end', status: 'completed' }
      case 'item_completed': {
        const call = calls.get(payload.item.id)
        if (call) call.status = payload.item.status
        return toMessage(payload.item) ?? nestedCallEvents(payload.item)
      }
      case 'function_call':
      case 'custom_tool_call': {
        const name = payload.namespace ? `${payload.namespace}__${payload.name}` : payload.name
        calls.set(payload.call_id, { name })
        const args = payload.type === 'function_call' ? parseArguments(payload.arguments) : payload.input
        return { type: 'tool.call', name, args, callId: payload.call_id }
      }
      case 'function_call_output':
      case 'custom_tool_call_output': {
        const { name = '', status } = calls.get(payload.call_id) ?? {}
        calls.delete(payload.call_id)
        const text = contentText(payload.output).replace(TIMING, '')
        const isError = status === undefined ? REFUSAL.test(text) : status === 'failed' || status === 'declined'
        return { type: 'tool.result', name, text, isError, callId: payload.call_id }
      }
      default:
        return []
    }
  }

  return (record) => {
    const { payload } = record
    // A fork's file starts with a copy of its parent's history. Ids sort by time, so its own turns have later ones.
    isInherited ??= Boolean(payload?.forked_from_id)
    if (payload?.type === 'task_started' && (payload.turn_id ?? '') > session) isInherited = false
    const events = payload && !isInherited ? toEvents(payload) : []
    return [events].flat().map((event) => ({ ...event, session, raw: record }))
  }
}

function toMessage({ type, content, fragments }: Item): EventInit | undefined {
  if (type === 'UserMessage') return { type: 'message.user', source: 'user', text: contentText(content) }
  if (type === 'HookPrompt') return { type: 'message.user', source: 'hook', text: contentText(fragments) }
  const text = type === 'AgentMessage' ? contentText(content) : ''
  return text === '' ? undefined : { type: 'message.assistant', text }
}

function parseArguments(json: string): unknown {
  try {
    return JSON.parse(json)
  } catch {
    return json
  }
}
