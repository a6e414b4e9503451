import { sep } from 'node:path'
import type { ProcessRow, StartSpan } from './row.ts'

/** Every child gets these variables, and hands them down unless it takes care not to. */
export const HOME_MARKER = 'TROUPE_HOME'
export const AGENT_MARKER = 'TROUPE_AGENT'

/** What is known about a troupe's processes. The watchdog gets a copy of each. */
export type Fact =
  /** Nothing that started before `start` is the troupe's. */
  | { type: 'since'; start: number }
  /** An agent's own process. It is alive or has only just ended, so whatever names it as parent or leader is ours. */
  | ({ type: 'root'; pid: number; agent?: string } & StartSpan)
  /** The orphans of that root have been seen, and its pid may now go to a stranger. */
  | { type: 'retired'; pid: number; latest: number }
  | { type: 'seen'; pid: number; start: number; agent?: string }

export interface Owned {
  row: ProcessRow
  agent: string | undefined
  isRoot: boolean
}

/**
 * Tells which processes are a troupe's. One that started after the troupe did is, if
 * - it is an agent, or was the troupe's at an earlier look,
 * - its environment names the troupe's home,
 * - it is a daemon whose working directory is in that home, or
 * - its parent, or the leader of its group, is the troupe's.
 *
 * Ownership only passes downwards, so a process never brings in its parent or the rest of its group.
 */
export class Ownership {
  readonly #home: string
  readonly #marks: string[]
  readonly #roots = new Map<number, Fact & { type: 'root' }>()
  readonly #seen = new Map<number, Fact & { type: 'seen' }>()
  #since = 0

  constructor(home: string) {
    this.#home = home
    this.#marks = [`${HOME_MARKER}=${home}`, `HOME=${home}`]
  }

  learn(fact: Fact): void {
    if (fact.type === 'since') this.#since = fact.start
    else if (fact.type === 'root') this.#roots.set(fact.pid, fact)
    else if (fact.type === 'seen') this.#seen.set(fact.pid, fact)
    else if (this.#roots.get(fact.pid)?.latest === fact.latest) this.#roots.delete(fact.pid)
  }

  hasSeen(row: ProcessRow): boolean {
    return this.#seen.get(row.pid)?.start === row.start
  }

  find(table: readonly ProcessRow[]): Owned[] {
    const byPid = new Map(table.map((row) => [row.pid, row]))
    const verdicts = new Map<ProcessRow, { agent?: string } | undefined>()

    const judge = (row: ProcessRow): { agent?: string } | undefined => {
      if (row.start < this.#since || row.pid === process.pid) return undefined
      if (verdicts.has(row)) return verdicts.get(row)
      // A leader names itself, and reused pids can make two processes each other's parent.
      verdicts.set(row, undefined)
      const verdict = this.hasSeen(row)
        ? this.#seen.get(row.pid)
        : (this.#rootAt(row) ?? through(row.parent, row) ?? through(row.group, row) ?? this.#byMark(row))
      verdicts.set(row, verdict)
      return verdict
    }
    const through = (pid: number, row: ProcessRow): { agent?: string } | undefined => {
      const relative = byPid.get(pid)
      if (relative && relative.start <= row.start) return judge(relative)
      // The relative has ended. Whoever has its pid now started too late to be it.
      const root = this.#roots.get(pid)
      return root && root.earliest <= row.start ? root : undefined
    }

    return table.flatMap((row) => {
      const verdict = judge(row)
      return verdict ? { row, agent: verdict.agent, isRoot: this.#rootAt(row) !== undefined } : []
    })
  }

  #rootAt({ pid, start }: ProcessRow): { agent?: string } | undefined {
    const root = this.#roots.get(pid)
    return root && root.earliest <= start && start <= root.latest ? root : undefined
  }

  #byMark(row: ProcessRow): { agent?: string } | undefined {
    const environment = row.environment()
    const marked =
      this.#marks.some((mark) => environment.includes(mark)) ||
      (`${row.cwd()}${sep}`.startsWith(this.#home + sep) && row.daemon)
    if (!marked) return undefined
    return { agent: environment.find((entry) => entry.startsWith(`${AGENT_MARKER}=`))?.slice(AGENT_MARKER.length + 1) }
  }
}
