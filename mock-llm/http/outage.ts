import type { Server } from 'node:http'
import { clearTimeout, setTimeout } from 'node:timers'

/** Takes a server off its port for a while. Responses in progress go on. */
export interface Outage {
  readonly active: boolean
  /** Starts an outage, or makes the current one last at least this much longer. */
  start(ms: number): void
  /** The server is closing for good. */
  cancel(): void
}

export function createOutage(server: Server, reopen: () => void): Outage {
  const timers = new Set<NodeJS.Timeout>()
  return {
    get active() {
      return timers.size > 0
    },
    start(ms) {
      // This also drops the idle connections.
      if (timers.size === 0) server.close()
      const timer = setTimeout(() => {
        timers.delete(timer)
        if (timers.size === 0) reopen()
      }, ms)
      timers.add(timer)
    },
    cancel() {
      for (const timer of timers) clearTimeout(timer)
    },
  }
}
