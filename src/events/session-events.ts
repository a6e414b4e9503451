import type { LlmRequest } from '../../mock-llm/index.ts'
import { LogFollower } from './log-follower.ts'
import { SessionTraffic, type UserMessage } from './traffic.ts'
import type { EventInit, LoggedEvent, TroupeEvent } from './types.ts'

interface SessionEventsOptions {
  /** When the process started, in milliseconds since the epoch. What a log has from before that is left out. */
  started?: number
  /** The host sends a request again after a server error. */
  retries?: boolean
  /** Returns the function that reads a session's log. For a session without one, all events come from the traffic. */
  logOf?(session: string): (() => Promise<LoggedEvent[]>) | undefined
  userMessage?(request: LlmRequest, session: string): UserMessage | undefined
  emit(event: EventInit): void
}

interface Session {
  traffic: SessionTraffic
  log?: LogFollower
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

  /** Whether one of these sessions is in a turn, as far as the traffic shows. */
  isInTurn(sessions = this.sessions): boolean {
    return sessions.some((id) => this.#sessions.get(id)?.traffic.isInTurn)
  }

  onTraffic(event: TroupeEvent<'llm.request' | 'llm.response'>): void {
    if (event.type === 'llm.response') {
      const session = this.#byRequest.get(event.index)
      session?.add(session.traffic.onResponse(event))
    } else if (event.side === undefined) {
      const id = event.session ?? this.sessions[0] ?? 'main'
      const session = this.#sessions.get(id) ?? this.#open(id)
      this.#byRequest.set(event.index, session)
      session.add(session.traffic.onRequest(event.request))
    }
  }

  async sync(): Promise<void> {
    for (const { log } of this.#sessions.values()) await log?.sync()
  }

  /** The process has exited. `end` ends the turns that are still open. */
  async finish(end?: EventInit): Promise<void> {
    for (const { traffic, log, add } of this.#sessions.values()) {
      // The log goes first, since it may have a result that no request has carried.
      await log?.finish()
      add(traffic.onExit(end))
    }
  }

  #open(id: string): Session {
    const { started = 0, retries, logOf, userMessage } = this.#options
    const emit = (event: EventInit): void => this.#options.emit({ ...event, session: id })
    const readLog = logOf?.(id)
    const log = readLog && new LogFollower(readLog, started, emit)
    const add: Session['add'] = (events) => (log ? log.add(events) : events.forEach(emit))
    const rules = { retries, userMessage: userMessage && ((request: LlmRequest) => userMessage(request, id)) }
    const session = { traffic: new SessionTraffic(rules), log, add }
    this.#sessions.set(id, session)
    return session
  }
}
