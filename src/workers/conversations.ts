import type { LlmRequest } from '../../mock-llm/index.ts'
import { isRecord } from '../base/values.ts'
import { SessionEvents } from '../events/session-events.ts'
import type { UserMessage } from '../events/traffic.ts'
import type { EventInit } from '../events/types.ts'
import { untilQuiet } from './activity.ts'
import { CallerRequests } from './requests.ts'
import { adapterOf, type Run, type Worker } from './worker.ts'

/** Any host may send a failed request again at once, as Claude Code does with fewer features after a 400. */
const RETRY_MS = 2000

/** Emits the events of a launch's conversations, and tells those that its caller holds from those of its subagents. */
export function followConversations(presumed: Worker, getRun: () => Run): Pick<Run, 'events' | 'requests'> {
  const { retries, finalTools, ownPrompts, continuations } = adapterOf(presumed)
  const callers = new Set<string | undefined>()
  /** The sessions whose latest request had no prompt from the caller. */
  const unprompted = new Set<string | undefined>()
  /** The texts that its model has given to tools such as `Task` and `spawn_agent`. */
  const delegated: string[] = []

  const requests: CallerRequests = new CallerRequests((session, end) => {
    // An agent may have other names for its sessions when it talks to its model.
    const isLast = !callers.has(session) && requests.prompted.length === 0
    for (const each of isLast ? events.sessions : [session]) events.endTurn(each, end)
  })
  const isPrompted = (session: string): boolean => requests.prompted.includes(session)

  const events: SessionEvents = new SessionEvents({
    started: Date.now(),
    retries,
    retryMs: RETRY_MS,
    finalTools,
    continuing: {
      mayGoOn: (session) => isPrompted(session) || (continuations !== undefined && callers.has(session)),
      // A launch for one task gets no other.
      isContinuation: (text, session) =>
        isPrompted(session) || !getRun().waitsOn || !text || matches(text, continuations),
      untilOver: (session, signal) => (isPrompted(session) ? undefined : untilQuiet(getRun(), signal)),
    },
    logOf(session, { text }) {
      const { worker, readLog, waitsOn } = getRun()
      if (callers.size === 0 && worker) worker.session = session
      else if (!waitsOn || (!isPrompted(session) && delegated.some((task) => text.includes(task)))) return undefined
      callers.add(session)
      return readLog && (() => readLog(session))
    },
    userMessage({ text }: LlmRequest, session): UserMessage | undefined {
      const isOwn = matches(text, ownPrompts) || matches(text, continuations)
      unprompted[!text || isOwn ? 'add' : 'delete'](session)
      return text ? { text, source: isOwn ? presumed.options.host.name : 'user' } : undefined
    },
    onToolCall({ id, name, args }, session) {
      requests.onToolCall(session, id)
      if (!/agent|task/i.test(name) || !isRecord(args)) return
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
  return { events, requests }
}

function matches(text: string, pattern?: RegExp): boolean {
  return pattern !== undefined && text.search(pattern) !== -1
}
