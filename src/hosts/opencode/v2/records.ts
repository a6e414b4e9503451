import type { LoggedEvent } from '../../../core/host.ts'
import type { EventInit } from '../../../events/types.ts'
import { textOf } from '../../kit/content.ts'
import type { Json, NativeEvent } from '../native.ts'
import { inOrder, permissionEvents, query, userMessage } from '../records.ts'
import { TextBeforeCalls } from '../text-before-calls.ts'

const isInput = (type: string): boolean => type === 'user' || type === 'synthetic'

function toolResult(name: string, callId: string, { content, error, metadata }: Json): EventInit {
  const text = error ? error.message : textOf(content)
  return { type: 'tool.result', name, callId, text, isError: error !== undefined, details: metadata }
}

/** Follows the stream. `recall` reads a session's log, for what began before a restart. */
export function createMapper(
  emit: (event: EventInit) => void,
  recall: (session: string) => LoggedEvent[],
): (event: NativeEvent) => void {
  const inbox = new Map<string, Json>()
  const tools = new Map<string, string>()
  const ordered = new TextBeforeCalls(emit)
  const nameOf = ({ sessionID, id }: Json): string =>
    tools.get(id) ??
    recall(sessionID).flatMap((old) => (old.type === 'tool.call' && old.callId === id ? old.name : []))[0] ??
    ''

  const map = (event: NativeEvent): EventInit[] => {
    const { name, data } = event
    switch (name) {
      case 'session.inbox.enqueued':
        inbox.set(data.inboxID, data.item)
        return []
      case 'session.inbox.delivered': {
        const item = inbox.get(data.inboxID)
        inbox.delete(data.inboxID)
        if (!item)
          return recall(data.sessionID).flatMap(({ time, ...old }) =>
            (old.raw as Json).id === data.inboxID ? old : [],
          )
        return isInput(item.type)
          ? [userMessage(item.payload.text, item.type === 'synthetic', item.payload.metadata)]
          : []
      }
      case 'session.synthetic':
        return [userMessage(data.text, true, data.metadata)]
      case 'session.execution.started':
        return [{ type: 'turn.start' }]
      case 'session.execution.succeeded':
        return [{ type: 'turn.end', status: 'completed' }]
      case 'session.execution.interrupted':
        return [{ type: 'turn.end', status: 'interrupted' }]
      case 'session.execution.failed':
        return [{ type: 'turn.end', status: 'failed', error: data.error?.message }]
      case 'session.text.started':
        ordered.textStarted(data.sessionID)
        return []
      case 'session.text.ended':
        return [{ type: 'message.assistant', text: data.text }]
      case 'session.tool.input.started':
        tools.set(data.id, data.name)
        return []
      case 'session.tool.called':
        return [{ type: 'tool.call', name: nameOf(data), args: data.input, callId: data.id }]
      case 'session.tool.success':
      case 'session.tool.failed':
        return [toolResult(nameOf(data), data.id, data)]
      default:
        return permissionEvents(event)
    }
  }
  return (event) => {
    for (const mapped of map(event)) ordered.add({ ...mapped, session: event.data.sessionID, raw: event.raw })
  }
}

export function readLog(database: string, session: string): LoggedEvent[] {
  const rows = query(database, 'select id, type, data from session_message where session_id = ? order by seq', session)
  return rows.flatMap(({ id, type, data }) => {
    const raw = { id, type, ...JSON.parse(data) }
    return messageEvents(raw).map((event) => ({ ...event, session, raw }))
  })
}

function messageEvents({ type, text, metadata, content = [], time: { created } }: Json): LoggedEvent[] {
  if (isInput(type)) return [{ ...userMessage(text, type === 'synthetic', metadata), time: created }]
  if (type !== 'assistant') return []
  // A text has no time of its own, so it takes that of the call before it.
  let time = created
  const events: LoggedEvent[] = []
  for (const part of content) {
    if (part.type === 'text' && part.text) events.push({ type: 'message.assistant', text: part.text, time })
    if (part.type !== 'tool') continue
    const { id, name, state } = part
    time = part.time.ran ?? time
    if (part.time.ran) events.push({ type: 'tool.call', name, args: state.input, callId: id, time })
    if (part.time.completed) events.push({ ...toolResult(name, id, state), time: part.time.completed })
  }
  return inOrder(events)
}
