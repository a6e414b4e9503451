import { now } from '../../base/clock.ts'
import type { TroupeInternals } from '../../core/internals.ts'
import type { Exit } from '../../process/exit.ts'
import type { OwnedProcess } from '../../process/reaper.ts'
import { RELAY_FLAG } from '../../process/relayed.ts'

/** The programs that the warden has seen start, and that still run. Without a warden there are none. */
export class Launches {
  readonly close: () => void
  readonly #running = new Map<number, OwnedProcess & { time: number }>()

  /** During `onExit`, the process can still be found. */
  constructor({ sandbox }: TroupeInternals, onExit: (pid: number, exit?: Exit) => void) {
    const unsubscribe = sandbox.confinement?.subscribe((report) => {
      if (report.type === 'exit') {
        onExit(report.pid, report.exit)
        this.#running.delete(report.pid)
      } else if (report.type === 'process' && report.argv) {
        const { pid, parent, agent, argv } = report
        const relayFor = argv.find((arg) => arg.startsWith(RELAY_FLAG))?.slice(RELAY_FLAG.length)
        const mcpServer = relayFor ?? this.find(parent)?.mcpServer
        this.#running.set(pid, { pid, agent, mcpServer, command: argv.join(' '), time: now() })
      }
    })
    this.close = () => unsubscribe?.()
  }

  find(pid: number): (OwnedProcess & { time: number }) | undefined {
    return this.#running.get(pid)
  }
}
