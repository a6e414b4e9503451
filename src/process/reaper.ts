import { performance } from 'node:perf_hooks'
import { setTimeout } from 'node:timers/promises'
import { type Owned, Ownership, type OwnershipFact } from './ownership.ts'
import { relayFor, serverOf } from './relayed.ts'
import type { ProcessRow, ProcessTable, StartSpan } from './row.ts'
import { sendSignal } from './signal.ts'
import { readTable } from './table.ts'
import type { Job } from './windows/job.ts'

export { AGENT_MARKER, HOME_MARKER } from './ownership.ts'

const GRACE_MS = 1000
const GIVE_UP_MS = 4000

export interface OwnedProcess {
  pid: number
  command: string
  /** The agent that it descends from, if that is known. */
  agent?: string
  /** The name of the server in `mcpServers` that it is, or is a part of. */
  mcpServer?: string
}

export interface ReaperOptions {
  facts?: readonly OwnershipFact[]
  onFact?(fact: OwnershipFact): void
  table?: ProcessTable
  /** On Windows, each agent joins it, and each of its members belongs to the troupe. */
  job?: Job
  signal?(pid: number, name: NodeJS.Signals): unknown
}

interface Root {
  pid: number
  started: StartSpan
}

/** Finds and ends the processes of one troupe, which its scratch home identifies. */
export class Reaper {
  readonly #ownership: Ownership
  readonly #options: ReaperOptions
  readonly #ownedByTable = new WeakMap<ProcessRow[], Promise<Owned[]>>()

  constructor(home: string, options: ReaperOptions = {}) {
    this.#ownership = new Ownership(home)
    this.#options = options
    for (const fact of options.facts ?? []) this.#record(fact)
  }

  /** Call it when an agent's process has started. */
  agentStarted({ pid, started }: Root, agent: string): void {
    this.#options.job?.add(pid)
    this.#record({ type: 'root', pid, agent, ...started })
  }

  /** Call it when an agent's process has ended. It records the orphans now, before the system can reuse the pid. */
  async agentExited({ pid, started }: Root): Promise<void> {
    await this.scan()
    this.#record({ type: 'retired', pid, latest: started.latest })
  }

  /** Call it for a process that is known to be the troupe's, although a scan may not be able to tell. */
  adopt(process: Parameters<Ownership['adopt']>[0]): void {
    this.#ownership.adopt(process)
  }

  /** Scans the process table and records the troupe's processes. It ignores errors, which `reap()` reports later. */
  async scan(): Promise<void> {
    await this.#find().catch(() => {})
  }

  /** The troupe's live processes, apart from the agents themselves and our relays. */
  async strays(): Promise<OwnedProcess[]> {
    const strays = (await this.#find()).filter(({ isRoot }) => !isRoot)
    const byPid = new Map(strays.map(({ row }) => [row.pid, row]))
    return strays.flatMap((stray) => {
      const mcpServer = serverOf(stray.row, byPid)
      return relayFor(stray.row) ? [] : { ...describe(stray), ...(mcpServer && { mcpServer }) }
    })
  }

  /** Ends the troupe's processes, or those of some agents, with SIGTERM and then SIGKILL. Resolves with survivors. */
  async reap(only: (agent?: string) => boolean = () => true): Promise<OwnedProcess[]> {
    const find = async (): Promise<Owned[]> => (await this.#find()).filter(({ agent }) => only(agent))
    const { signal = sendSignal } = this.#options
    const sentSigterm = new Set<string>()
    let remaining = await find()
    const started = performance.now()
    // The system tells only a parent when a process ends, so we have to poll.
    for (let delay = 2, forced = false; remaining.length > 0; delay = Math.min(delay * 2, 50)) {
      const elapsed = performance.now() - started
      if (forced && elapsed > GIVE_UP_MS) break
      forced = elapsed > GRACE_MS
      for (const { row } of remaining) {
        const identity = `${row.pid}:${row.start}`
        if (forced) signal(row.pid, 'SIGKILL')
        else if (!sentSigterm.has(identity)) for (const name of ['SIGTERM', 'SIGCONT'] as const) signal(row.pid, name)
        sentSigterm.add(identity)
      }
      await setTimeout(delay)
      remaining = await find()
      // Scan once more: a dying process may have started another, whose environment cannot be read during its exec.
      if (remaining.length === 0) remaining = await find()
    }
    return remaining.map(describe)
  }

  async #find(): Promise<Owned[]> {
    const table = await (this.#options.table ?? readTable)().catch((cause: Error) => {
      throw new Error(`Could not list processes, so some of this troupe's may be left: ${cause.message}`, { cause })
    })
    const finding = this.#ownedByTable.get(table) ?? this.#ownership.find(table, this.#options.job?.members())
    this.#ownedByTable.set(table, finding)
    const owned = await finding
    for (const { row, agent } of owned)
      if (!this.#ownership.hasSeen(row)) this.#record({ type: 'seen', pid: row.pid, start: row.start, agent })
    return owned
  }

  #record(fact: OwnershipFact): void {
    this.#ownership.record(fact)
    this.#options.onFact?.(fact)
  }
}

function describe({ row, agent }: Owned): OwnedProcess {
  return { pid: row.pid, command: row.command(), agent }
}
