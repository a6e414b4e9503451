import { setTimeout } from 'node:timers/promises'
import { now } from '../base/clock.ts'
import { poll } from '../base/poll.ts'
import type { EventInit, LoggedEvent } from './types.ts'

const POLL_MS = 40
/** How long `sync()` gives the host to log what its model traffic has shown. */
const CATCH_UP_MS = 1000
/** A log that is still empty after this long has been turned off in a way that the adapter does not know. */
const NO_LOG_MS = 5000

/** Tells the model traffic of what the log has first. */
interface Traffic {
  /** An end that the traffic has not seen, such as one after a tool call. */
  onEnd(): void
  /** Gives the end of the turn before, if this message shows that it is over. */
  onMessage(text: string): EventInit[]
}

/**
 * Emits the events of a session of a host to which we have no connection. Messages and tool calls come from the host's
 * log, as it grows. So does the end of a turn, if the log has it in time. Otherwise turns come from the model traffic,
 * and each is held back until the log has caught up with the events before it.
 */
export class LogFollower {
  /** When the log showed a prompt that the traffic has not shown yet. */
  promptedAt?: number
  readonly #traffic: Traffic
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
  /** The log has reached the open turn, so an end in it is not that of the turn before. */
  #isTurnLogged = false
  #reading: Promise<void> = Promise.resolve()
  #isPolling = false

  constructor(
    readLog: () => Promise<LoggedEvent[]>,
    since: number,
    emit: (event: EventInit) => void,
    traffic: Traffic,
  ) {
    this.#traffic = traffic
    this.#readLog = readLog
    this.#since = since
    this.#emit = emit
  }

  get isBehind(): boolean {
    return this.#waiting.length > 0
  }

  /** Takes the events that the model traffic shows. */
  add(events: readonly EventInit[]): void {
    if (events.length > 0) this.promptedAt = undefined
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
      for (const [index, { time, ...event }] of (log ?? []).entries()) {
        counts.set(event.type, (counts.get(event.type) ?? 0) + 1)
        const id = 'callId' in event ? event.callId : event.type === 'turn.end' ? time : counts.get(event.type)
        const key = `${event.type} ${id}`
        if (time < this.#since || this.#seen.has(key) || event.type === 'turn.start') continue
        this.#seen.add(key)
        if (event.type === 'turn.end') this.#takeEnd(event)
        else this.#take(event)
        // The host's own status goes before that of the traffic.
        if (log?.[index + 1]?.type !== 'turn.end') this.#advance()
      }
      this.#dropInterrupted(asked)
      if (this.#seen.size === 0 && asked - (this.#waiting[0]?.time ?? asked) > NO_LOG_MS) this.#readLog = undefined
      this.#advance()
    })
    return this.#reading
  }

  #take(event: EventInit): void {
    if (event.type === 'message.user' && event.source !== 'hook' && !this.isBehind)
      for (const end of this.#traffic.onMessage(event.text)) this.#pass(end)
    if (event.type === 'message.user' && event.source === 'user' && !this.#inTurn) {
      if (!this.isBehind) this.promptedAt = Date.now()
      this.#pass({ type: 'turn.start' })
    }
    this.#isTurnLogged = true
    this.#emit(event)
    this.#unclaimed.push(event)
  }

  #takeEnd(end: EventInit): void {
    if (!this.#inTurn || !this.#isTurnLogged) return
    const shown = this.#waiting.findIndex(({ event }) => event.type === 'turn.end')
    const next = this.#waiting.findIndex(({ event }) => event.type === 'message.user' && this.#indexInLog(event) === -1)
    // Without an end of its own, the traffic takes the next prompt for a part of the same turn.
    const count = shown !== -1 ? shown + 1 : next !== -1 ? next : this.#waiting.length
    for (const { event } of this.#waiting.splice(0, count)) this.#claim(event)
    if (shown === -1 && next === -1) this.#traffic.onEnd()
    this.promptedAt = undefined
    this.#pass(end)
  }

  /** A host that is interrupted may throw away the reply that it has just got, and never log it. */
  #dropInterrupted(asked: number): void {
    const index = this.#waiting.findIndex(({ event }) => event.type === 'turn.end')
    const { event, time = asked } = this.#waiting[index] ?? {}
    if (event?.type !== 'turn.end' || event.status !== 'interrupted' || this.#seen.size === 0) return
    if (asked - time > CATCH_UP_MS) for (const dropped of this.#waiting.splice(0, index)) this.#claim(dropped.event)
  }

  #advance(): void {
    for (let next = this.#waiting[0]; next; next = this.#waiting[0]) {
      const isLogged = this.#claim(next.event)
      const isFromTraffic = next.event.type.startsWith('turn.') || (!isLogged && !this.#readLog)
      // The log has left an event out if it has a later one.
      if (!isLogged && !isFromTraffic && !this.#waiting.some(({ event }) => this.#indexInLog(event) !== -1)) return
      this.#waiting.shift()
      if (isFromTraffic) this.#pass(next.event)
    }
  }

  /** Pairs an event of the traffic with the log's record of it, and returns whether there is one. */
  #claim(event: EventInit): boolean {
    const index = this.#indexInLog(event)
    if (index !== -1) this.#unclaimed.splice(index, 1)
    return index !== -1
  }

  #indexInLog(event: EventInit): number {
    return this.#unclaimed.findIndex((logged) => isSame(event, logged))
  }

  #pass(event: EventInit): void {
    // The log can have a prompt before the model has, and the turn has started by then.
    if (event.type === (this.#inTurn ? 'turn.start' : 'turn.end')) return
    if (event.type === 'turn.start') this.#isTurnLogged = false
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
