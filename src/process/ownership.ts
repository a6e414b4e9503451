import { sep } from 'node:path'
import type { ProcessRow, StartSpan } from './row.ts'

/** Every child gets these variables, and its own children inherit them unless it clears its environment. */
export const HOME_MARKER = 'TROUPE_HOME'
export const AGENT_MARKER = 'TROUPE_AGENT'

/** One thing that is known about a troupe's processes. Each is also sent to the watchdog. */
export type OwnershipFact =
  /** No process that started before `start` belongs to the troupe. */
  | { type: 'since'; start: number }
  /**
   * An agent's own process. Until it is retired, any process with this pid as parent or group belongs to the
   * troupe.
   */
  | ({ type: 'root'; pid: number; agent?: string } & StartSpan)
  /** That agent has exited and its orphans are recorded. The system may now give its pid to an unrelated process. */
  | { type: 'retired'; pid: number; latest: number }
  /** A scan found that this process belongs to the troupe. */
  | { type: 'seen'; pid: number; start: number; agent?: string }

/** Says that a process belongs to the troupe, and to which agent if that is known. */
interface Owner {
  agent?: string
}

export interface Owned {
  row: ProcessRow
  agent: string | undefined
  isRoot: boolean
}

/**
 * Decides which processes belong to a troupe. A process does if it started after the troupe, and
 * - it is an agent, or belonged to the troupe in an earlier scan,
 * - its environment names the troupe's home,
 * - it is a daemon whose working directory is in that home,
 * - the troupe's confinement has seen it start, or its job object has it, or
 * - its parent, or the leader of its group, belongs to the troupe.
 *
 * Ownership only passes from parent to child and from leader to group, never the other way.
 */
export class Ownership {
  readonly #home: string
  readonly #homeVariables: string[]
  readonly #roots = new Map<number, OwnershipFact & { type: 'root' }>()
  readonly #seen = new Map<number, OwnershipFact & { type: 'seen' }>()
  readonly #adopted = new Map<number, Owner & { start: number }>()
  #since = 0

  constructor(home: string) {
    this.#home = home
    this.#homeVariables = [`${HOME_MARKER}=${home}`, `HOME=${home}`]
  }

  record(fact: OwnershipFact): void {
    if (fact.type === 'since') this.#since = fact.start
    else if (fact.type === 'root') this.#roots.set(fact.pid, fact)
    else if (fact.type === 'seen') this.#seen.set(fact.pid, fact)
    else if (this.#roots.get(fact.pid)?.latest === fact.latest) this.#roots.delete(fact.pid)
  }

  adopt({ pid, start, agent }: { pid: number; start: number; agent: string }): void {
    this.#adopted.set(pid, { start, agent })
  }

  hasSeen(row: ProcessRow): boolean {
    return this.#seen.get(row.pid)?.start === row.start
  }

  async find(table: readonly ProcessRow[], jobMembers?: ReadonlySet<number>): Promise<Owned[]> {
    const daemonsInHome = await this.#daemonsInHome(table)
    const byPid = new Map(table.map((row) => [row.pid, row]))
    const owners = new Map<ProcessRow, Owner | undefined>()

    const ownerOf = (row: ProcessRow): Owner | undefined => {
      if (row.start < this.#since || row.pid === process.pid) return undefined
      if (owners.has(row)) return owners.get(row)
      // This stops endless recursion: a group's leader is its own leader, and reused pids can form a circle of parents.
      owners.set(row, undefined)
      const owner = this.hasSeen(row)
        ? this.#seen.get(row.pid)
        : (this.#rootAt(row) ??
          ownerViaRelative(row.parent, row) ??
          ownerViaRelative(row.group, row) ??
          this.#ownerByHome(row, daemonsInHome.has(row)) ??
          this.#adoptedAt(row) ??
          (jobMembers?.has(row.pid) ? {} : undefined))
      owners.set(row, owner)
      return owner
    }
    const ownerViaRelative = (pid: number, row: ProcessRow): Owner | undefined => {
      const relative = byPid.get(pid)
      if (relative && relative.start <= row.start) return ownerOf(relative)
      // The parent or leader has ended. If a process has its pid now, it is a younger and unrelated one.
      const root = this.#roots.get(pid)
      return root && root.earliest <= row.start ? root : undefined
    }

    return table.flatMap((row) => {
      const owner = ownerOf(row)
      return owner ? { row, agent: owner.agent, isRoot: this.#rootAt(row) !== undefined } : []
    })
  }

  #rootAt({ pid, start }: ProcessRow): Owner | undefined {
    const root = this.#roots.get(pid)
    return root && root.earliest <= start && start <= root.latest ? root : undefined
  }

  #adoptedAt({ pid, start }: ProcessRow): Owner | undefined {
    const adopted = this.#adopted.get(pid)
    return adopted?.start === start ? adopted : undefined
  }

  // macOS hides the environment of system programs such as `sleep`, so only its working directory tells whose an orphan is.
  async #daemonsInHome(table: readonly ProcessRow[]): Promise<Set<ProcessRow>> {
    const unknown = table.filter((row) => row.start >= this.#since && !this.hasSeen(row) && row.daemon)
    const dirs = await Promise.all(unknown.map((row) => row.cwd()))
    return new Set(unknown.filter((_, index) => `${dirs[index]}${sep}`.startsWith(this.#home + sep)))
  }

  #ownerByHome(row: ProcessRow, isDaemonInHome: boolean): Owner | undefined {
    const environment = row.environment()
    const namesHome = isDaemonInHome || this.#homeVariables.some((variable) => environment.includes(variable))
    if (!namesHome) return undefined
    const marker = environment.find((entry) => entry.startsWith(`${AGENT_MARKER}=`))
    return { agent: marker?.slice(AGENT_MARKER.length + 1) ?? this.#adoptedAt(row)?.agent }
  }
}
