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
  /** For a host that may go on after a final reply. See `TrafficRules`. */
  continuing?: {
    mayGoOn(session: string): boolean
    isContinuation(text: string, session: string): boolean
    /** Resolves once the host has not gone on. Without a promise, only `endTurn()`, the log or the exit tell that. */
    untilOver(session: string, signal: AbortSignal): Promise<void> | undefined
  }
  /** Hears of a call as the model makes it, before any log has it. */
  onToolCall?(call: { id: string; name: string; args: unknown }, session: string): void
  emit(event: EventInit): void
}

interface Session {
  id: string
  traffic: SessionTraffic
  log?: LogFollower
  /** Calls off the wait after which a held end takes effect. */
  stopWaiting?(): void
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
      this.#byRequest.delete(event.index)
      const { retryMs, onToolCall } = this.#options
      for (const call of event.toolCalls ?? []) onToolCall?.(call, session.id)
      session.add(session.traffic.onResponse(event))
      if (retryMs && event.status !== 'replied')
        session.stopWaiting = startTimer(retryMs, () => session.add(session.traffic.giveUp()))
      else if (session.traffic.hasFinalReply) void this.#endWhenOver(session)
    } else if (event.side === undefined) {
      const id = event.session ?? this.sessions[0] ?? 'main'
      const session = this.#sessions.get(id) ?? this.#open(id, event.request)
      session.stopWaiting?.()
      this.#byRequest.set(event.index, session)
      session.add(session.traffic.onRequest(event.request))
    }
  }

  /** The host has said that the session's turn is over. */
  endTurn(id: string, end: EventInit): void {
    const session = this.#sessions.get(id)
    if (!session) return
    // A request that the host has dropped may be cut off only during the next turn.
    for (const [index, owner] of this.#byRequest) if (owner === session) this.#byRequest.delete(index)
    session.stopWaiting?.()
    session.add(session.traffic.onExit(end))
  }

  async sync(): Promise<void> {
    for (const { log } of this.#sessions.values()) await log?.sync()
  }

  /** The process has exited. `end` ends the turns that are still open. */
  async finish(end?: EventInit): Promise<void> {
    for (const { traffic, log, add, stopWaiting } of this.#sessions.values()) {
      stopWaiting?.()
      // The log goes first, since it may have a result that no request has carried.
      await log?.finish()
      add(traffic.onExit(end))
    }
  }

  async #endWhenOver(session: Session): Promise<void> {
    const waiting = new AbortController()
    session.stopWaiting?.()
    session.stopWaiting = () => waiting.abort()
    const over = this.#options.continuing?.untilOver(session.id, waiting.signal)
    await over
    if (over && !waiting.signal.aborted) session.add(session.traffic.giveUp())
  }

  #open(id: string, first: LlmRequest): Session {
    const { started = 0, retries, retryMs, finalTools, logOf, userMessage, continuing } = this.#options
    const emit = (event: EventInit): void => this.#options.emit({ ...event, session: id })
    const traffic = new SessionTraffic({
      retries,
      finalTools,
      mayGoOn: () => continuing?.mayGoOn(id) ?? false,
      isContinuation: (text) => continuing?.isContinuation(text, id) ?? false,
      holdsFailures: retryMs !== undefined,
      userMessage: userMessage && ((request) => userMessage(request, id)),
    })
    const withEnd = (event: LoggedEvent): LoggedEvent[] =>
      event.type === 'tool.result' && !event.isError && finalTools?.includes(event.name)
        ? [event, { type: 'turn.end', status: 'completed', time: event.time }]
        : [event]
    const readLog = logOf?.(id, first)
    const read = readLog && (async () => (await readLog()).flatMap(withEnd))
    const onEnd = (): void => {
      session.stopWaiting?.()
      traffic.onExit()
    }
    const log = read && new LogFollower(read, started, emit, { onEnd, onMessage: (text) => traffic.onMessage(text) })
    const add: Session['add'] = (events) => (log ? log.add(events) : events.forEach(emit))
    const session: Session = { id, traffic, log, add }
    this.#sessions.set(id, session)
    return session
  }
}
