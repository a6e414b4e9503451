import type { LlmRequest } from '../../mock-llm/index.ts'
import { startTimer } from '../base/deadline.ts'
import { LogFollower } from './log-follower.ts'
import { SessionTraffic, type UserMessage } from './traffic.ts'
import type { EventInit, LoggedEvent, TroupeEvent } from './types.ts'

interface SessionEventsOptions {
  /** When the process started, in milliseconds since the epoch. What a log has from before that is left out. */
  started?: number
  /** The host sends a request again after a server error. */
  retries?: boolean
  /** After any other failure, the turn stays open for this long in case the request comes again. */
  retryMs?: number
  /** The tools whose result ends a turn. */
  finalTools?: readonly string[]
  /** Returns the function that reads a session's log. For a session without one, all events come from the traffic. */
  logOf?(session: string, first: LlmRequest): (() => Promise<LoggedEvent[]>) | undefined
  userMessage?(request: LlmRequest, session: string): UserMessage | undefined
  /** Hears of a call as the model makes it, before any log has it. */
  onToolCall?(call: { name: string; args: unknown }): void
  emit(event: EventInit): void
}

interface Session {
  traffic: SessionTraffic
  log?: LogFollower
  stopWaitingForRetry?(): void
  add(events: readonly EventInit[]): void
}

/** Emits the events of sessions that show only by their model requests, such as those of a worker. */
export class SessionEvents {
  readonly #options: SessionEventsOptions
  readonly #sessions = new Map<string, Session>()
  readonly #byRequest = new Map<number, Session>()

  constructor(options: SessionEventsOptions) {
    this.#options = options
  }

  get sessions(): string[] {
    return [...this.#sessions.keys()]
  }

  /** The time of the latest prompt that a log has and no model request has had yet, or else 0. */
  get promptedAt(): number {
    return Math.max(0, ...[...this.#sessions.values()].map(({ log }) => log?.promptedAt ?? 0))
  }

  /** Whether one of these sessions is in a turn that has called its model, or has yet to emit the end of one. */
  isInTurn(sessions = this.sessions): boolean {
    return sessions.map((id) => this.#sessions.get(id)).some((each) => each?.traffic.isInTurn || each?.log?.isBehind)
  }

  onTraffic(event: TroupeEvent<'llm.request' | 'llm.response'>): void {
    if (event.type === 'llm.response') {
      const session = this.#byRequest.get(event.index)
      if (!session) return
      const { retryMs, onToolCall } = this.#options
      for (const call of event.toolCalls ?? []) onToolCall?.(call)
      session.add(session.traffic.onResponse(event))
      if (retryMs && event.status !== 'replied')
        session.stopWaitingForRetry = startTimer(retryMs, () => session.add(session.traffic.giveUp()))
    } else if (event.side === undefined) {
      const id = event.session ?? this.sessions[0] ?? 'main'
      const session = this.#sessions.get(id) ?? this.#open(id, event.request)
      session.stopWaitingForRetry?.()
      this.#byRequest.set(event.index, session)
      session.add(session.traffic.onRequest(event.request))
    }
  }

  async sync(): Promise<void> {
    for (const { log } of this.#sessions.values()) await log?.sync()
  }

  /** The process has exited. `end` ends the turns that are still open. */
  async finish(end?: EventInit): Promise<void> {
    for (const { traffic, log, add, stopWaitingForRetry } of this.#sessions.values()) {
      stopWaitingForRetry?.()
      // The log goes first, since it may have a result that no request has carried.
      await log?.finish()
      add(traffic.onExit(end))
    }
  }

  #open(id: string, first: LlmRequest): Session {
    const { started = 0, retries, retryMs, finalTools, logOf, userMessage } = this.#options
    const emit = (event: EventInit): void => this.#options.emit({ ...event, session: id })
    const traffic = new SessionTraffic({
      retries,
      finalTools,
      holdsFailures: retryMs !== undefined,
      userMessage: userMessage && ((request) => userMessage(request, id)),
    })
    const withEnd = (event: LoggedEvent): LoggedEvent[] =>
      event.type === 'tool.result' && !event.isError && finalTools?.includes(event.name)
        ? [event, { type: 'turn.end', status: 'completed', time: event.time }]
        : [event]
    const readLog = logOf?.(id, first)
    const read = readLog && (async () => (await readLog()).flatMap(withEnd))
    const log = read && new LogFollower(read, started, emit, () => traffic.onExit())
    const add: Session['add'] = (events) => (log ? log.add(events) : events.forEach(emit))
    const session = { traffic, log, add }
    this.#sessions.set(id, session)
    return session
  }
}
