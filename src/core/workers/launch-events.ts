import { SessionTraffic } from '../../events/traffic.ts'
import type { EventInit, TroupeEvent } from '../../events/types.ts'
import type { WorkerCommand } from './contract.ts'
import { LogFollower } from './log-follower.ts'

interface Given {
  /** The agent that started the launch, or `'test'`. */
  caller: string
  /** When it did, in milliseconds since the epoch. */
  started: number
  retries?: boolean
  readLog?: WorkerCommand['readLog']
  emit(event: EventInit): void
}

interface Session {
  traffic: SessionTraffic
  log?: LogFollower
  add(events: readonly EventInit[]): void
}

/** The session events of one launch. Its first session is its main one. Those of its subagents come from the traffic. */
export class LaunchEvents {
  readonly #given: Given
  readonly #sessions = new Map<string, Session>()
  readonly #byRequest = new Map<number, Session>()

  constructor(given: Given) {
    this.#given = given
  }

  get sessions(): string[] {
    return [...this.#sessions.keys()]
  }

  /** Takes the launch's own model requests and their responses. */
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
    const { caller, started, retries, readLog } = this.#given
    const isMain = this.#sessions.size === 0
    const emit = (event: EventInit): void =>
      this.#given.emit({ ...event, session: id, ...(isMain && event.type === 'turn.start' && { from: caller }) })
    const log = isMain && readLog ? new LogFollower(() => readLog(id), started, emit) : undefined
    const add: Session['add'] = (events) => (log ? log.add(events) : events.forEach(emit))
    const session = { traffic: new SessionTraffic(retries), log, add }
    this.#sessions.set(id, session)
    return session
  }
}
