import { LogFollower } from './log-follower.ts'
import { SessionTraffic } from './traffic.ts'
import type { EventInit, LoggedEvent, TroupeEvent } from './types.ts'

interface Given {
  /** When the process started, in milliseconds since the epoch. */
  started: number
  /** The host sends a request again after a server error. */
  retries?: boolean
  /** The function that reads a session's log, asked for at its first request. Without one, the traffic is all there is. */
  logOf(session: string): (() => Promise<LoggedEvent[]>) | undefined
  emit(event: EventInit): void
}

interface Session {
  traffic: SessionTraffic
  log?: LogFollower
  add(events: readonly EventInit[]): void
}

/** Emits the events of sessions that show only by their model requests, such as those of a worker. */
export class SessionEvents {
  readonly #given: Given
  readonly #sessions = new Map<string, Session>()
  readonly #byRequest = new Map<number, Session>()

  constructor(given: Given) {
    this.#given = given
  }

  get sessions(): string[] {
    return [...this.#sessions.keys()]
  }

  /** Takes their model requests and their responses. */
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

  async finish(): Promise<void> {
    for (const { traffic, log, add } of this.#sessions.values()) {
      // The log goes first, since it may have a result that no request has carried.
      await log?.finish()
      add(traffic.onExit())
    }
  }

  #open(id: string): Session {
    const { started, retries, logOf } = this.#given
    const emit = (event: EventInit): void => this.#given.emit({ ...event, session: id })
    const readLog = logOf(id)
    const log = readLog && new LogFollower(readLog, started, emit)
    const add: Session['add'] = (events) => (log ? log.add(events) : events.forEach(emit))
    const session = { traffic: new SessionTraffic(retries), log, add }
    this.#sessions.set(id, session)
    return session
  }
}
