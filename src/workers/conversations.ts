import type { LlmRequest } from '../../mock-llm/index.ts'
import { isObject } from '../base/options.ts'
import { SessionEvents } from '../events/session-events.ts'
import type { UserMessage } from '../events/traffic.ts'
import type { EventInit } from '../events/types.ts'
import { adapterOf, type Run, type Worker } from './worker.ts'

/** Any host may send a failed request again at once, as Claude Code does with fewer features after a 400. */
const RETRY_MS = 2000

/** Emits the events of a launch's conversations, and tells those that its caller holds from those of its subagents. */
export function followConversations(presumed: Worker, getRun: () => Run): SessionEvents {
  const { retries, finalTools, ownPrompts } = adapterOf(presumed)
  const callers = new Set<string | undefined>()
  /** The sessions whose latest request had no prompt from the caller. */
  const unprompted = new Set<string | undefined>()
  /** The texts that its model has given to tools such as `Task` and `spawn_agent`. */
  const delegated: string[] = []

  const events: SessionEvents = new SessionEvents({
    started: Date.now(),
    retries,
    retryMs: RETRY_MS,
    finalTools,
    logOf(session, { text }) {
      const { worker, readLog, waitsOn } = getRun()
      if (callers.size === 0 && worker) worker.session = session
      else if (!waitsOn || delegated.some((task) => text.includes(task))) return undefined
      callers.add(session)
      return readLog && (() => readLog(session))
    },
    userMessage({ text }: LlmRequest, session): UserMessage | undefined {
      const isOwn = ownPrompts !== undefined && text.search(ownPrompts) !== -1
      unprompted[!text || isOwn ? 'add' : 'delete'](session)
      return text ? { text, source: isOwn ? presumed.options.host.name : 'user' } : undefined
    },
    onToolCall({ name, args }) {
      if (!/agent|task/i.test(name) || !isObject(args)) return
      delegated.push(
        ...Object.values(args).filter((value): value is string => typeof value === 'string' && value !== ''),
      )
    },
    emit(given: EventInit) {
      const { launch, caller, editEvent } = getRun()
      const event = editEvent?.(given) ?? given
      const isTask = callers.has(event.session) && !unprompted.has(event.session)
      if (event.type === 'turn.end') unprompted.delete(event.session)
      launch.emit(
        event.type === 'turn.start' ? { ...event, ...(isTask && { from: caller }), phase: launch.phase } : event,
      )
    },
  })
  return events
}
