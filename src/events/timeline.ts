import { performance } from 'node:perf_hooks'
import { GAP_NOTICE, Retention, removeFrom } from './retention.ts'
import type { EventInit, TroupeEvent } from './types.ts'

type Listener = (event: TroupeEvent) => void

/** The events of one troupe, in the order in which they arrived. */
export class Timeline {
  readonly events: TroupeEvent[] = []
  readonly #byAgent = new Map<string, TroupeEvent[]>()
  readonly #listeners = new Set<Listener>()
  readonly #retention = new Map<string, Retention>()
  readonly #unheard: TroupeEvent[] = []
  #seq = 0

  emit(agent: string, init: EventInit): TroupeEvent {
    const event: TroupeEvent = { ...init, agent, seq: this.#seq++, time: now() }
    const hadRoom = init.type === 'output' && !this.#retentionOf(agent).isFull
    this.add(event)
    if (hadRoom && this.#retentionOf(agent).isFull) this.emit(agent, { ...init, text: GAP_NOTICE })
    return event
  }

  /** Adds an event that is stamped already. Listeners hear all of a flood of output, but its middle is not kept. */
  add(event: TroupeEvent): void {
    const own = this.of(event.agent)
    this.events.push(event)
    own.push(event)
    const dropped = event.type === 'output' && this.#retentionOf(event.agent).admit(event)
    if (dropped) for (const events of [this.events, own]) removeFrom(events, dropped)
    // A listener may emit. Those after it still have to hear the events in order.
    if (this.#unheard.push(event) > 1) return
    try {
      for (const next of this.#unheard) for (const listener of this.#listeners) listener(next)
    } finally {
      this.#unheard.length = 0
    }
  }

  /** The live list of one agent's events, or of everyone's. */
  of(agent?: string): TroupeEvent[] {
    if (agent === undefined) return this.events
    let events = this.#byAgent.get(agent)
    if (!events) {
      events = []
      this.#byAgent.set(agent, events)
    }
    return events
  }

  subscribe(listener: Listener): () => void {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  /**
   * Resolves with the first event, past or future, that `accept` takes. A past event wins over an aborted signal.
   * `after` is the `seq` of the last event to leave out.
   */
  find(
    accept: (event: TroupeEvent) => boolean,
    { agent, after = -1, signal }: { agent?: string; after?: number; signal: AbortSignal },
  ): Promise<TroupeEvent> {
    return new Promise((resolve, reject) => {
      const past = this.since(after, agent).find(accept)
      if (past) return resolve(past)
      signal.throwIfAborted()
      const finish = (settle: () => void): void => {
        unsubscribe()
        signal.removeEventListener('abort', onAbort)
        settle()
      }
      const onAbort = (): void => finish(() => reject(signal.reason))
      const unsubscribe = this.subscribe((event) => {
        try {
          if ((agent === undefined || event.agent === agent) && accept(event)) finish(() => resolve(event))
        } catch (error) {
          finish(() => reject(error))
        }
      })
      signal.addEventListener('abort', onAbort)
    })
  }

  /** The events after a `seq`, at a cost that does not depend on how many came before. */
  since(seq: number, agent?: string): readonly TroupeEvent[] {
    const events = this.of(agent)
    return seq < 0 ? events : events.slice(events.findLastIndex((event) => event.seq <= seq) + 1)
  }

  /** The `seq` of the newest event. */
  get head(): number {
    return this.events.at(-1)?.seq ?? -1
  }

  #retentionOf(agent: string): Retention {
    let retention = this.#retention.get(agent)
    if (!retention) {
      retention = new Retention()
      this.#retention.set(agent, retention)
    }
    return retention
  }
}

/** A clock that never runs backwards and that a test's fake timers leave alone. */
export function now(): number {
  return performance.timeOrigin + performance.now()
}
