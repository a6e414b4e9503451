import { now } from '../base/clock.ts'
import type { HelperNote } from './helper-notes.ts'
import { GAP_NOTICE, Retention, removeFrom } from './retention.ts'
import type { EventInit, TroupeEvent } from './types.ts'

/** What the test itself did or saw. It is on the timeline for traces and for pairing messages, but is no event. */
export type Note =
  /** Of the test's own `callTool`, which no session records. */
  | (Extract<EventInit, { type: 'tool.call' | 'tool.result' }> & { agent: string; direct: true })
  /** One of the test's own calls or assertions, as it was written. `stack` says where. */
  | { type: 'call.start'; agent?: string; text: string; stack?: string }
  /** `call` is the `seq` of its start. */
  | { type: 'call.end'; agent?: string; call: number; error?: string }
  | HelperNote
  /** What a terminal showed. */
  | { type: 'screen'; agent: string; name: string; cols: number; rows: number; text: string }
  /** What failed the test. It stands where the test ended, before its agents were stopped. */
  | { type: 'failure'; agent?: undefined; text: string; stack?: string; diff?: string }
  | { type: 'end'; agent?: undefined; status: 'passed' | 'failed' | 'skipped' }

export interface Entry {
  /** Counts events and notes, so the numbers of the events alone have gaps. */
  readonly seq: number
  readonly time: number
  readonly fact: TroupeEvent | Note
  /** What it means for the plugin's messages. */
  labels?: object
}

/** All that happened in one troupe, in the order in which it arrived. */
export class Timeline {
  readonly started = now()
  readonly entries: Entry[] = []
  /** The events among the entries, which is what a test sees. */
  readonly events: TroupeEvent[] = []
  /** Runs before each new event or note, and may add what happened earlier. */
  beforeEach?: () => void
  readonly #byAgent = new Map<string, TroupeEvent[]>()
  readonly #listeners = new Set<(entry: Entry) => void>()
  readonly #retention = new Map<string, Retention>()
  readonly #unannounced: Entry[] = []
  #seq = 0

  emit(agent: string, init: EventInit): TroupeEvent {
    this.beforeEach?.()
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
    if (dropped) {
      for (const events of [this.events, own]) removeFrom(events, dropped)
      removeFrom(this.entries, dropped, ({ fact }) => fact)
    }
    this.#append({ seq: event.seq, time: event.time, fact: event })
  }

  /** Returns the note's `seq`. `time` is for what happened some time before we learnt of it. */
  note(note: Note, time?: number): number {
    this.beforeEach?.()
    const seq = this.#seq++
    this.#append({ seq, time: time ?? now(), fact: note })
    return seq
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

  subscribe(listener: (event: TroupeEvent) => void): () => void {
    return this.subscribeToEntries(({ fact }) => 'seq' in fact && listener(fact))
  }

  subscribeToEntries(listener: (entry: Entry) => void): () => void {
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

  #append(entry: Entry): void {
    this.entries.push(entry)
    // A listener may emit. Those after it still have to hear the entries in order.
    if (this.#unannounced.push(entry) > 1) return
    try {
      for (const next of this.#unannounced) for (const listener of this.#listeners) listener(next)
    } finally {
      this.#unannounced.length = 0
    }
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
