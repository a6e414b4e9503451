import { performance } from 'node:perf_hooks'
import { setTimeout } from 'node:timers/promises'
import { type Fact, type Owned, Ownership } from './ownership.ts'
import type { ProcessRow, ProcessTable, StartSpan } from './row.ts'
import { sendSignal } from './signal.ts'
import { readTable } from './table.ts'

export { AGENT_MARKER, HOME_MARKER } from './ownership.ts'

const GRACE_MS = 1000
const GIVE_UP_MS = 4000

export interface OwnedProcess {
  pid: number
  command: string
  /** The agent that it descends from, where that can be told. */
  agent?: string
}

export interface ReaperOptions {
  facts?: readonly Fact[]
  onFact?(fact: Fact): void
  table?: ProcessTable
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
  readonly #judged = new WeakMap<ProcessRow[], Owned[]>()

  constructor(home: string, options: ReaperOptions = {}) {
    this.#ownership = new Ownership(home)
    this.#options = options
    for (const fact of options.facts ?? []) this.#learn(fact)
  }

  /** Call it when an agent's process has started. */
  adopt({ pid, started }: Root, agent: string): void {
    this.#learn({ type: 'root', pid, agent, ...started })
  }

  /** Call it when an agent's process has ended: this is the last moment at which its pid vouches for its orphans. */
  async retire({ pid, started }: Root): Promise<void> {
    await this.look()
    this.#learn({ type: 'retired', pid, latest: started.latest })
  }

  /** Takes note of the troupe's processes. A table that cannot be read is left for `reap()` to report. */
  async look(): Promise<void> {
    await this.#find().catch(() => {})
  }

  /** The troupe's live processes, apart from the agents themselves. */
  async strays(): Promise<OwnedProcess[]> {
    return (await this.#find()).filter(({ isRoot }) => !isRoot).map(describe)
  }

  /** Ends them all: SIGTERM, then SIGKILL. Resolves with those that even that did not end. */
  async reap(): Promise<OwnedProcess[]> {
    const { signal = sendSignal } = this.#options
    const asked = new Set<string>()
    let left = await this.#find()
    const started = performance.now()
    // The system tells only a parent when a process ends, so the end of these has to be looked for.
    for (let pause = 2, forced = false; left.length > 0; pause = Math.min(pause * 2, 50)) {
      const elapsed = performance.now() - started
      if (forced && elapsed > GIVE_UP_MS) break
      forced = elapsed > GRACE_MS
      for (const { row } of left) {
        const identity = `${row.pid}:${row.start}`
        if (forced) signal(row.pid, 'SIGKILL')
        else if (!asked.has(identity)) for (const name of ['SIGTERM', 'SIGCONT'] as const) signal(row.pid, name)
        asked.add(identity)
      }
      await setTimeout(pause)
      left = await this.#find()
      // A dying process may have started another, which shows no environment while it is in the middle of its exec.
      if (left.length === 0) left = await this.#find()
    }
    return left.map(describe)
  }

  async #find(): Promise<Owned[]> {
    const table = await (this.#options.table ?? readTable)().catch((cause: Error) => {
      throw new Error(`Could not list processes, so some of this troupe's may be left: ${cause.message}`, { cause })
    })
    const shared = this.#judged.get(table)
    if (shared) return shared
    const owned = this.#ownership.find(table)
    this.#judged.set(table, owned)
    for (const { row, agent } of owned)
      if (!this.#ownership.hasSeen(row)) this.#learn({ type: 'seen', pid: row.pid, start: row.start, agent })
    return owned
  }

  #learn(fact: Fact): void {
    this.#ownership.learn(fact)
    this.#options.onFact?.(fact)
  }
}

function describe({ row, agent }: Owned): OwnedProcess {
  return { pid: row.pid, command: row.command(), agent }
}
