import { setTimeout } from 'node:timers/promises'
import { now } from '../base/clock.ts'
import { poll } from '../base/poll.ts'
import type { EventInit, LoggedEvent } from './types.ts'

const POLL_MS = 40
/** How long `sync()` gives the host to log what its model traffic has shown. */
const CATCH_UP_MS = 1000
/** A log that is still empty after this long has been turned off in a way that the adapter does not know. */
const NO_LOG_MS = 5000

/**
 * Emits the events of a session of a host to which we have no connection. Messages and tool calls come from the host's
 * log, as it grows. Most logs do not record turns, so those come from the model traffic. Each is held back until the
 * log has caught up with the events before it.
 */
export class LogFollower {
  readonly #emit: (event: EventInit) => void
  /** What the log has from before this time is of an earlier launch. */
  readonly #since: number
  #readLog?: () => Promise<LoggedEvent[]>
  /** The traffic's events that the log has yet to catch up with. */
  readonly #waiting: { event: EventInit; time: number }[] = []
  /** The log's events that the traffic has yet to show. */
  readonly #unclaimed: EventInit[] = []
  readonly #seen = new Set<string>()
  #inTurn = false
  #reading: Promise<void> = Promise.resolve()
  #isPolling = false

  constructor(readLog: () => Promise<LoggedEvent[]>, since: number, emit: (event: EventInit) => void) {
    this.#readLog = readLog
    this.#since = since
    this.#emit = emit
  }

  /** Takes the events that the model traffic shows. */
  add(events: readonly EventInit[]): void {
    for (const event of events) this.#waiting.push({ event, time: now() })
    this.#advance()
    void this.#poll()
  }

  async sync(): Promise<void> {
    const deadline = (this.#waiting.at(-1)?.time ?? 0) + CATCH_UP_MS
    await poll(() => this.#read().then(() => this.#waiting.length === 0), { maxPauseMs: 5, limitMs: deadline - now() })
  }

  /** The process has ended. What it did not get to log is emitted as the traffic showed it. */
  async finish(): Promise<void> {
    await this.#read()
    this.#readLog = undefined
    this.#advance()
  }

  async #poll(): Promise<void> {
    if (this.#isPolling) return
    this.#isPolling = true
    while (this.#readLog && (this.#inTurn || this.#waiting.length > 0)) {
      await setTimeout(POLL_MS)
      await this.#read()
    }
    this.#isPolling = false
  }

  #read(): Promise<void> {
    this.#reading = this.#reading.then(async () => {
      const asked = now()
      // A log may be locked or half made for a moment. If it stays so, sessionLog() gives the error.
      const log = await (async () => this.#readLog?.())().catch(() => undefined)
      if (!this.#readLog) return
      const counts = new Map<string, number>()
      for (const { time, ...event } of log ?? []) {
        counts.set(event.type, (counts.get(event.type) ?? 0) + 1)
        const key = `${event.type} ${'callId' in event ? event.callId : counts.get(event.type)}`
        if (time < this.#since || this.#seen.has(key) || event.type.startsWith('turn.')) continue
        this.#seen.add(key)
        if (event.type === 'message.user' && event.source === 'user') this.#pass({ type: 'turn.start' })
        this.#emit(event)
        this.#unclaimed.push(event)
        this.#advance()
      }
      if (this.#seen.size === 0 && asked - (this.#waiting[0]?.time ?? asked) > NO_LOG_MS) this.#readLog = undefined
      this.#advance()
    })
    return this.#reading
  }

  #advance(): void {
    for (let next = this.#waiting[0]; next; next = this.#waiting[0]) {
      const index = this.#unclaimed.findIndex((logged) => isSame(next.event, logged))
      const isPassedOver = (): boolean =>
        this.#waiting.some(({ event }) => this.#unclaimed.some((logged) => isSame(event, logged)))
      const isFromTraffic = next.event.type.startsWith('turn.') || (index === -1 && !this.#readLog)
      if (index === -1 && !isFromTraffic && !isPassedOver()) return
      this.#waiting.shift()
      if (index !== -1) this.#unclaimed.splice(index, 1)
      if (isFromTraffic) this.#pass(next.event)
    }
  }

  #pass(event: EventInit): void {
    // The log can have a prompt before the model has, and the turn has started by then.
    if (event.type === 'turn.start' && this.#inTurn) return
    if (event.type.startsWith('turn.')) this.#inTurn = event.type === 'turn.start'
    this.#emit(event)
  }
}

// The traffic joins the texts of a request or of a reply, which a log may keep apart.
function isSame(shown: EventInit, logged: EventInit): boolean {
  if (shown.type !== logged.type) return false
  if ('callId' in shown && 'callId' in logged) return shown.callId === logged.callId
  if (shown.type === 'message.user' && logged.type === 'message.user') return shown.text.includes(logged.text.trim())
  return 'text' in shown && 'text' in logged && String(shown.text).trim().endsWith(String(logged.text).trim())
}
