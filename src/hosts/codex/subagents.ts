import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { tailJsonLines } from '../../base/tail.ts'
import type { LaunchContext } from '../../core/host.ts'
import { homeInUse } from './home.ts'
import { type CodexRecord, createMapper } from './records.ts'
import type { Message } from './server.ts'

export interface Subagents {
  /** Takes every notification. */
  onMessage(message: Message): void
  catchUp(): void
  /** Whether one has been given a task, and its turn has yet to start. */
  isAboutToStart(): boolean
}

interface Turns {
  isRunningIn(thread: string): boolean
  end(turn: string): void
}

/** Puts every thread but the main one on the timeline, each from its own rollout file. */
export function followSubagents(context: LaunchContext, main: string, turns: Turns): Subagents {
  const launched = Date.now()
  const tails = new Map<string, () => void>()
  const hasStarted = new Set<string>()
  const aboutToStart = new Set<string>()

  function follow(thread: string): void {
    const root = join(homeInUse(context), 'sessions')
    const file = readdirSync(root, { recursive: true, encoding: 'utf8' }).find((path) =>
      path.endsWith(`-${thread}.jsonl`),
    )
    if (file === undefined) return
    const map = createMapper(thread)
    const onRecord = (record: CodexRecord): void => {
      const events = map(record)
      // A subagent that is resumed after a restart has the records of the launches before.
      if (Date.parse(record.timestamp) < launched) return
      for (const event of events) {
        context.emit(event)
        if (event.type === 'turn.end') turns.end(record.payload?.turn_id as string)
      }
    }
    tails.set(thread, tailJsonLines(context, join(root, file), onRecord, { fromStart: true }))
  }

  // The parent's call returns, and its turn may end, before Codex says that the subagent's turn has started.
  function onCall({ method, params: { item } }: Message): void {
    if (item?.type !== 'collabAgentToolCall') return
    for (const thread of item.receiverThreadIds ?? []) {
      const isSpawned = item.tool === 'spawnAgent' && !hasStarted.has(thread)
      const isWoken = item.tool === 'sendInput' && method === 'item/started' && !turns.isRunningIn(thread)
      if (item.status === 'failed' || item.tool === 'closeAgent') aboutToStart.delete(thread)
      else if (thread !== main && (isSpawned || isWoken)) aboutToStart.add(thread)
    }
  }

  return {
    catchUp() {
      for (const catchUp of tails.values()) catchUp()
    },
    isAboutToStart: () => aboutToStart.size > 0,
    onMessage(message) {
      const { method, params: { threadId, turn } = {} } = message
      if (method.startsWith('item/')) onCall(message)
      if (threadId === undefined || threadId === main) return
      if (method === 'turn/started') {
        hasStarted.add(threadId)
        aboutToStart.delete(threadId)
      }
      if (!tails.has(threadId)) follow(threadId)
      // An ephemeral thread has no file that could say so.
      if (method === 'turn/completed' && turn && !tails.has(threadId)) turns.end(turn.id)
    },
  }
}
