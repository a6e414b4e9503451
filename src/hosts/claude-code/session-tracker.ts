import { tailJsonLines } from '../../base/tail.ts'
import type { Connection, LaunchContext } from '../../core/host.ts'
import { createConditions } from '../kit/conditions.ts'
import type { SessionScope } from '../kit/session-scope.ts'
import { logFile } from './log.ts'
import { type ClaudeRecord, createMapper, isUnstreamed, type StreamRecord } from './records.ts'
import { Subagents } from './subagents.ts'

export interface SessionTracker extends Required<Pick<Connection, 'idle' | 'sync'>> {
  /** The main session. `/clear` starts another. */
  readonly session: string
  /** What Claude Code said in the latest turn, if that turn did not compact the conversation. */
  whyNotCompacted(): string | undefined
  /** Says that a prompt with this id is on its way. */
  expect(uuid: string): void
  /** Resolves when no prompt is waiting for its turn to start. An interrupt before that would be lost. */
  turnStarted(): Promise<void>
  onRecord(record: StreamRecord): void
}

/** Puts a session on the timeline, and knows when it is idle and when its log has caught up. */
export function trackSession(context: LaunchContext, first: string, scope: SessionScope): SessionTracker {
  let session = first
  const { until, check } = createConditions()
  const map = createMapper()
  const prompts = new Map<string, { started?: boolean; logged?: ClaudeRecord }>()
  /** Messages of peers, which no call of ours announces. The log and the stream each tell of one, in either order. */
  const fromPeers = new Map<string | undefined, ClaudeRecord>()
  const started = new Set<string | undefined>()
  const emitted = new Set<string | undefined>()
  const logged = new Set<string | undefined>()
  /** Notices of background tasks, which the log may have before the turn that they start. */
  const notices: ClaudeRecord[] = []
  let isResetting = false
  let isCompacted = false
  let lastResult = ''
  let lastOfTurn: string | undefined
  let inTurn = false
  let busy = false

  function emit(record: StreamRecord, child?: string | null): void {
    const id = record.attachment?.source_uuid ?? record.uuid
    if (id !== undefined && emitted.has(id)) return
    emitted.add(id)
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
    if (!inTurn) {
      context.emit({ type: 'turn.start', session })
      isCompacted = false
    }
    inTurn = true
    for (const notice of notices.splice(0)) emit(notice)
  }

  function onLogged(record: ClaudeRecord): void {
    if (isUnstreamed(record)) {
      subagents.catchUp()
      notices.push(record)
    }
    if (inTurn) startTurn()
    logged.add(record.uuid)
    const prompt = prompts.get(record.uuid ?? '')
    if (prompt) prompt.logged = record
    if (record.type === 'user' && record.origin?.kind === 'peer') fromPeers.set(record.uuid, record)
    emitPrompts()
    check()
  }

  const follow = (): [() => void, Subagents] => [
    tailJsonLines(scope, logFile(context, session), onLogged),
    new Subagents(context, session, scope, (record, child) => {
      emit(record, child)
      check()
    }),
  ]
  let [catchUp, subagents] = follow()

  function onMessage(record: StreamRecord): void {
    const { type, parent_tool_use_id: call } = record
    // What the model was told comes before what it says.
    if (type !== 'user') {
      subagents.catchUp()
      catchUp()
    }
    if (call) return void subagents.add(record, call)
    if (!(isResetting && type === 'user')) emit(record)
    if (type !== 'result') return
    ;[inTurn, isResetting, lastOfTurn, lastResult] = [false, false, undefined, record.result ?? '']
    // The turn of `/clear` ends in the session in which it began.
    if (record.session_id === undefined || record.session_id === session) return
    subagents.release()
    session = record.session_id
    ;[catchUp, subagents] = follow()
  }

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
    get session() {
      return session
    },
    whyNotCompacted: () => (isCompacted ? undefined : lastResult),
    expect: (uuid) => void prompts.set(uuid, {}),
    turnStarted: () => until(() => inTurn || prompts.size === 0),
    onRecord(record) {
      const { type, subtype } = record
      if (type === 'command_lifecycle') onLifecycle(record)
      if (subtype === 'init') startTurn()
      if (type === 'conversation_reset' || subtype === 'conversation_reset') isResetting = true
      if (subtype === 'compact_boundary') isCompacted = true
      subagents.onRecord(record)
      if (subtype === 'session_state_changed') busy = record.state !== 'idle'
      if (type === 'user' || type === 'assistant' || type === 'result') onMessage(record)
      else context.emit({ type: 'native', name: subtype ?? type, data: record, session })
      check()
    },
    idle: (sessions) =>
      until(() => prompts.size === 0 && !inTurn && !(sessions === 'all' && (busy || subagents.isBehind))),
    async sync() {
      catchUp()
      subagents.catchUp()
      const last = lastOfTurn
      await until(() => !inTurn || last === undefined || logged.has(last))
    },
  }
}
