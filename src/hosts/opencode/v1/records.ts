import type { LoggedEvent } from '../../../core/host.ts'
import type { EventInit } from '../../../events/types.ts'
import type { Json, NativeEvent } from '../native.ts'
import { inOrder, permissionEvents, query, userMessage } from '../records.ts'
import { TextBeforeCalls } from '../text-before-calls.ts'

/** The events of a message part in its current state. The stream sends the whole part again at each change. */
function partEvents(part: Json, role: string | undefined, created: number): LoggedEvent[] {
  if (part.type === 'text' && role === 'user')
    return [{ ...userMessage(part.text, part.synthetic === true, part.metadata), time: created }]
  if (part.type === 'text' && role === 'assistant' && part.time?.end)
    return [{ type: 'message.assistant', text: part.text, time: part.time.start }]
  if (part.type !== 'tool' || part.state.status === 'pending') return []
  const { tool: name, callID: callId, state } = part
  const call: LoggedEvent = { type: 'tool.call', name, callId, args: state.input, time: state.time.start }
  if (state.status === 'running') return [call]
  const isError = state.status === 'error'
  const text = isError ? state.error : state.output
  return [call, { type: 'tool.result', name, callId, text, isError, details: state.metadata, time: state.time.end }]
}

interface RunningTurn {
  error?: Json
  /** The reply that is being written. A failed turn goes idle before that is complete. */
  reply?: string
  idle?: boolean
}

/** Follows the stream. `isPrompted` says whether a message in that session is sure to start a turn. */
export function createMapper(
  emit: (event: EventInit) => void,
  isPrompted: (session: string) => boolean,
): { map(event: NativeEvent): void; turns: ReadonlyMap<string, unknown> } {
  const roles = new Map<string, string>()
  const reported = new Map<string, number>()
  const turns = new Map<string, RunningTurn>()
  const ordered = new TextBeforeCalls(emit)

  const map = (event: NativeEvent): void => {
    const { name, data, raw } = event
    const session = data?.sessionID
    const add = (mapped: EventInit): void => ordered.add({ ...mapped, session, raw })
    const start = (): void => {
      if (!turns.has(session)) add({ type: 'turn.start' })
      turns.set(session, { ...turns.get(session), idle: false })
    }
    if (name === 'session.status' && data.status.type !== 'idle') start()
    if (name === 'message.part.updated') {
      const { part } = data
      const role = roles.get(part.messageID)
      const events = partEvents(part, role, 0)
      const fresh = events.slice(reported.get(part.id) ?? 0)
      if (role === 'assistant' && part.type === 'text' && !part.time?.end) ordered.textStarted(session)
      if (fresh.length > 0) reported.set(part.id, events.length)
      // v1 stores a prompt before it reports the session busy.
      if (role === 'user' && fresh.length > 0 && isPrompted(session)) start()
      for (const { time, ...mapped } of fresh) add(mapped)
    }
    if (name === 'message.updated') roles.set(data.info.id, data.info.role)
    for (const mapped of permissionEvents(event)) add(mapped)

    const turn = turns.get(session)
    if (!turn) return
    if (name === 'session.error') turn.error = data.error
    if (name === 'session.idle') turn.idle = true
    if (name === 'message.updated' && data.info.role === 'assistant') {
      turn.reply = data.info.time.completed ? undefined : data.info.id
      turn.error = data.info.error ?? (turn.idle ? turn.error : undefined)
    }
    if (!turn.idle || turn.reply) return
    turns.delete(session)
    add(turnEnd(turn.error))
  }
  return { map, turns }
}

function turnEnd(error: Json): EventInit {
  if (!error) return { type: 'turn.end', status: 'completed' }
  if (error.name === 'MessageAbortedError') return { type: 'turn.end', status: 'interrupted' }
  return { type: 'turn.end', status: 'failed', error: error.data?.message ?? error.name }
}

const PARTS = `select message.id, message.time_created as created, message.data ->> 'role' as role, part.data
  from part join message on message.id = part.message_id
  where part.session_id = ? order by message.time_created, message.id, part.id`

export function readLog(database: string, session: string): LoggedEvent[] {
  const messages = Map.groupBy(query(database, PARTS, session), ({ id }) => id)
  const eventsOf = ({ created, role, data }: Json): LoggedEvent[] => {
    const raw = JSON.parse(data)
    return partEvents(raw, role, created).map((event) => ({ ...event, session, raw }))
  }
  return [...messages.values()]
    .flatMap((parts) => inOrder(parts.flatMap(eventsOf)))
    .filter((event) => event.type !== 'message.assistant' || event.text)
}
