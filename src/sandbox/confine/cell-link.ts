import type { Socket } from 'node:net'
import type { Exit } from '../../process/exit.ts'
import { sendSignal } from '../../process/signal.ts'
import type { CellRules, InForce, LaunchRequest, Report } from './protocol.ts'
import type { CellListener, WardenLink } from './warden-link.ts'

/** A process that the warden has started for us. */
export interface WardedProcess {
  pid: number
  /** As in its ProcessRow. */
  start: number
  /** Its stdin, stdout and stderr, unless it has a terminal. */
  sockets: Socket[]
  ended: Promise<Exit>
}

/** The test's end of one cell of the warden. */
export class CellLink {
  readonly #warden: WardenLink
  readonly #id: number
  readonly #running = new Map<number, (exit: Exit) => void>()

  constructor(warden: WardenLink, listener: CellListener) {
    this.#warden = warden
    this.#id = warden.addCell({
      ruleOn: listener.ruleOn,
      onReport: (report: Report) => {
        listener.onReport(report)
        if (report.type === 'exit' && report.exit) this.#end(report.pid, report.exit)
      },
      onWardenLost: (error) => {
        listener.onWardenLost(error)
        for (const pid of this.#running.keys()) sendSignal(pid, 'SIGKILL')
        this.#endAll()
      },
    })
  }

  open(rules: CellRules): Promise<InForce> {
    return this.#warden.call(this.#id, 'open', rules)
  }

  show(names: readonly string[]): Promise<void> {
    return this.#warden.call(this.#id, 'show', names)
  }

  launch(request: LaunchRequest): Promise<WardedProcess> {
    return new Promise((resolve, reject) => {
      const onReply = (launched: { pid: number; start: number }, sockets: Socket[]): void => {
        const ended = new Promise<Exit>((end) => this.#running.set(launched.pid, end)).finally(this.#warden.hold())
        resolve({ ...launched, sockets, ended })
      }
      this.#warden.call(this.#id, 'launch', request, onReply).catch(reject)
    })
  }

  /** Resolves when each report of what has happened so far has arrived. */
  flush(): Promise<void> {
    return this.#warden.call(this.#id, 'flush').catch(() => {})
  }

  /** Kills whatever is left in the cell. */
  async close(): Promise<void> {
    await this.#warden.call(this.#id, 'close').catch(() => {})
    this.#warden.removeCell(this.#id)
    this.#endAll()
  }

  #end(pid: number, exit: Exit): void {
    this.#running.get(pid)?.(exit)
    this.#running.delete(pid)
  }

  #endAll(): void {
    for (const pid of [...this.#running.keys()]) this.#end(pid, { code: null, signal: 'SIGKILL' })
  }
}
