import type { Connection, LaunchContext } from '../../core/host.ts'
import { createConditions } from '../kit/conditions.ts'
import type { SessionScope } from '../kit/session-scope.ts'
import { tailJsonLines } from '../kit/tail.ts'
import { logFile } from './log.ts'
import { type ClaudeRecord, createMapper, type StreamRecord } from './records.ts'

export interface SessionTracker extends Required<Pick<Connection, 'idle' | 'sync'>> {
  /** Says that a prompt with this id is on its way. */
  expect(uuid: string): void
  /** Resolves when no prompt is waiting for its turn to start. An interrupt before that would be lost. */
  turnStarted(): Promise<void>
  onRecord(record: StreamRecord): void
}

/** Puts a session on the timeline, and knows when it is idle and when its log has caught up. */
export function trackSession(context: LaunchContext, session: string, scope: SessionScope): SessionTracker {
  const { until, check } = createConditions()
  const map = createMapper()
  const prompts = new Map<string, { started?: boolean; logged?: ClaudeRecord }>()
  /** Messages of peers, which no call of ours announces. The log and the stream each tell of one, in either order. */
  const fromPeers = new Map<string | undefined, ClaudeRecord>()
  const started = new Set<string | undefined>()
  const emitted = new Set<string | undefined>()
  const logged = new Set<string | undefined>()
  let lastOfTurn: string | undefined
  let inTurn = false
  let busy = false

  function emit(record: StreamRecord): void {
    if (record.uuid !== undefined && emitted.has(record.uuid)) return
    emitted.add(record.uuid)
    const child = record.parent_tool_use_id
    for (const event of map(child ?? session, record)) {
      if (!child && event.type !== 'message.user') lastOfTurn = record.uuid
      context.emit(event)
    }
  }

  // The stream repeats a prompt only once the model has answered. The log has it sooner.
  function emitPrompts(): void {
    for (const prompt of prompts.values()) if (prompt.started && prompt.logged) emit(prompt.logged)
    for (const [uuid, record] of fromPeers) {
      if (!started.has(uuid)) continue
      fromPeers.delete(uuid)
      if (!emitted.has(uuid)) startTurn()
      emit(record)
    }
  }

  function startTurn(): void {
    if (!inTurn) context.emit({ type: 'turn.start', session })
    inTurn = true
  }

  const catchUp = tailJsonLines<ClaudeRecord>(scope, logFile(context, session), (record) => {
    logged.add(record.uuid)
    const prompt = prompts.get(record.uuid ?? '')
    if (prompt) prompt.logged = record
    if (record.type === 'user' && record.origin?.kind === 'peer') fromPeers.set(record.uuid, record)
    emitPrompts()
    check()
  })

  function onLifecycle({ command_uuid: uuid = '', state }: StreamRecord): void {
    const prompt = prompts.get(uuid)
    if (!prompt && state === 'started') {
      started.add(uuid)
      emitPrompts()
    }
    if (!prompt || state === 'queued') return
    if (state !== 'started') return void prompts.delete(uuid)
    prompt.started = true
    startTurn()
    emitPrompts()
  }

  return {
    expect: (uuid) => void prompts.set(uuid, {}),
    turnStarted: () => until(() => inTurn || prompts.size === 0),
    onRecord(record) {
      const { type, subtype } = record
      if (type === 'command_lifecycle') onLifecycle(record)
      if (subtype === 'init') startTurn()
      if (subtype === 'session_state_changed') busy = record.state !== 'idle'
      if (type === 'user' || type === 'assistant' || type === 'result') emit(record)
      else context.emit({ type: 'native', name: subtype ?? type, data: record, session })
      if (type === 'result') [inTurn, lastOfTurn] = [false, undefined]
      check()
    },
    idle: (sessions) => until(() => prompts.size === 0 && !inTurn && !(sessions === 'all' && busy)),
    async sync() {
      catchUp()
      const last = lastOfTurn
      await until(() => !inTurn || last === undefined || logged.has(last))
    },
  }
}
