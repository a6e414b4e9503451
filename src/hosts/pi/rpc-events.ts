import type { EventInit } from '../../events/types.ts'
import { entryEvents, messageEvents } from './messages.ts'
import type { AssistantMessage, PiLine } from './native.ts'
import { REPORT_KEY, type Report } from './report.ts'

/** These repeat what the mapped events say, some of them for every token. */
const REPEATS = /^(message_|tool_execution_|turn_end$|agent_end$)/

/** Turns the lines of pi's RPC mode into events. */
export class RpcEvents {
  session: string
  /** The main session, and those that were it before. */
  readonly sessions = new Set<string>()
  readonly #emit: (event: EventInit) => void
  #running?: PromiseWithResolvers<void>
  #answer?: AssistantMessage

  constructor(session: string, emit: (event: EventInit) => void) {
    this.session = session
    this.sessions.add(session)
    this.#emit = emit
  }

  /** While pi runs, a promise of the end of that run. */
  get running(): Promise<void> | undefined {
    return this.#running?.promise
  }

  onLine(line: PiLine): void {
    for (const event of this.#map(line)) this.#emit({ ...event, session: this.session, raw: line })
  }

  #map(line: PiLine): EventInit[] {
    const native: EventInit = { type: 'native', name: line.type, data: line }
    switch (line.type) {
      case 'agent_start':
        if (this.#running) return []
        this.#running = Promise.withResolvers()
        return [{ type: 'turn.start' }]
      // pi's "turn" is one model request. One that follows a final answer takes up a queued message.
      case 'turn_start':
        if (!this.#answer || messageEvents(this.#answer).some(({ type }) => type === 'tool.call')) return []
        return [this.#endTurn(), { type: 'turn.start' }]
      case 'agent_settled':
        if (!this.#running) return []
        this.#running.resolve()
        this.#running = undefined
        return [this.#endTurn(line.aborted)]
      case 'auto_retry_start':
        this.#answer = undefined
        return [native]
      case 'compaction_end':
        if (line.willRetry) this.#answer = undefined
        return [native]
      case 'message_end':
        if (line.message.role === 'assistant') this.#answer = line.message
        return messageEvents(line.message)
      case 'entry_appended':
        return [...entryEvents(line.entry), native]
      case 'extension_ui_request':
        return line.statusKey === REPORT_KEY ? this.#report(JSON.parse(line.statusText as string)) : [native]
      default:
        return REPEATS.test(line.type) ? [] : [native]
    }
  }

  #report(report: Report): EventInit[] {
    if (report.type !== 'session') return [report]
    this.session = report.id
    this.sessions.add(report.id)
    return []
  }

  #endTurn(aborted = false): EventInit {
    const { stopReason, errorMessage } = this.#answer ?? {}
    this.#answer = undefined
    if (aborted || stopReason === 'aborted') return { type: 'turn.end', status: 'interrupted' }
    if (stopReason === 'error') return { type: 'turn.end', status: 'failed', error: errorMessage }
    return { type: 'turn.end', status: 'completed' }
  }
}
