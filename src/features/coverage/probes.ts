import { once } from 'node:events'
import { type AddressInfo, createServer, type Socket } from 'node:net'
import { createInterface } from 'node:readline'
import { settlesWithin } from '../../base/deadline.ts'
import { readTable } from '../../process/table.ts'

// A process that is stuck in a loop, or paused in a debugger, never answers.
const ANSWER_MS = 5000

interface Probe {
  socket: Socket
  pid: number
  /** One for each request that it has yet to answer, the oldest first. */
  waiting: (() => void)[]
  isStuck: boolean
}

/** The probes that have connected. A process that is kept for the next test stays connected, so troupes share these. */
export class Probes {
  /** Of every process that has had a probe. */
  readonly pids = new Set<number>()
  readonly #connected = new Set<Probe>()

  /** Resolves with the port. */
  async listen(): Promise<number> {
    const server = createServer((socket) => this.#accept(socket)).listen(0, '127.0.0.1')
    await once(server.unref(), 'listening')
    return (server.address() as AddressInfo).port
  }

  /** Has each running process write its counts. Resolves with the pids of those that did not answer. */
  async flush(): Promise<number[]> {
    const frozen = (await readTable()).flatMap(({ pid, isFrozen }) => (isFrozen ? pid : []))
    const asked = [...this.#connected].filter(({ pid, isStuck }) => !isStuck && !frozen.includes(pid))
    const ask = async (probe: Probe): Promise<number[]> => {
      const answered = new Promise<void>((resolve) => probe.waiting.push(resolve))
      probe.socket.write('\n')
      probe.isStuck = !(await settlesWithin(ANSWER_MS, answered))
      return probe.isStuck ? [probe.pid] : []
    }
    return (await Promise.all(asked.map(ask))).flat()
  }

  #accept(socket: Socket): void {
    const probe: Probe = { socket, pid: 0, waiting: [], isStuck: false }
    this.#connected.add(probe)
    socket.unref().on('close', () => {
      this.#connected.delete(probe)
      for (const resolve of probe.waiting) resolve()
    })
    // The first line is the pid, and each empty one answers a request.
    createInterface(socket)
      .on('error', () => {})
      .on('line', (line) => {
        probe.isStuck = false
        if (line === '') return probe.waiting.shift()?.()
        probe.pid = Number(line)
        this.pids.add(probe.pid)
      })
  }
}
