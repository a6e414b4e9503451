import { sep } from 'node:path'
import { performance } from 'node:perf_hooks'
import { setTimeout } from 'node:timers/promises'
import { sendSignal } from './signal.ts'
import { type ProcessRow, type ProcessTable, readTable } from './table.ts'

/** Every child gets these variables, and hands them down unless it takes care not to. */
export const HOME_MARKER = 'TROUPE_HOME'
export const AGENT_MARKER = 'TROUPE_AGENT'

const GRACE_MS = 1000
const GIVE_UP_MS = 4000

export interface OwnedProcess {
  pid: number
  command: string
  /** The agent that it descends from, where that can be told. */
  agent?: string
}

/** What a reaper has learnt about a process. It outlives the process, so that the orphans of one are still found. */
export interface Known {
  pid: number
  start: number
  agent?: string
}

/**
 * Finds and ends the processes of one troupe, which its scratch home identifies. A process is the troupe's if
 * - its environment names that home,
 * - it is a daemon whose working directory is in that home,
 * - it was the troupe's at an earlier look, or
 * - its parent, or the leader of its group, is the troupe's.
 */
export class Reaper {
  readonly #home: string
  readonly #marked: RegExp
  readonly #table: ProcessTable
  readonly #onKnown: (known: Known) => void
  readonly #known = new Map<number, Known>()

  constructor(home: string, options: { table?: ProcessTable; known?: Known[]; onKnown?(known: Known): void } = {}) {
    this.#home = home
    const literal = home.replace(
      /[^\w/]/g,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    )
    this.#marked = new RegExp(`(^|[\\0 ])(${HOME_MARKER}|HOME)=${literal}($|[\\0 ])`)
    this.#table = options.table ?? readTable
    this.#onKnown = options.onKnown ?? (() => {})
    for (const known of options.known ?? []) this.#known.set(known.pid, known)
  }

  /**
   * The troupe's live processes. `root` names a child of ours that is alive or has only just ended: its pid cannot
   * have been given out again, so whatever is in its group or calls it parent is ours too.
   */
  async list(root?: { pid: number; agent: string }): Promise<OwnedProcess[]> {
    const table = await this.#table()
    const byPid = new Map(table.map((row) => [row.pid, row]))
    const owned = new Map<number, string | undefined>()
    const rows = table.filter((row) => row.pid !== process.pid)
    for (const row of rows) {
      const known = this.#known.get(row.pid)
      if (known?.start === row.start) owned.set(row.pid, known.agent)
      else if (root && row.group === root.pid) owned.set(row.pid, root.agent)
      else if (this.#bearsMark(row)) owned.set(row.pid, agentOf(row))
    }
    // A relative that started later is another process under a reused pid.
    const isOurs = (pid: number, row: ProcessRow): boolean =>
      owned.has(pid) && (byPid.get(pid)?.start ?? 0) <= row.start
    for (let size = -1; size !== owned.size; ) {
      size = owned.size
      for (const row of rows) {
        if (owned.has(row.pid)) continue
        const relative = [row.parent, row.group].find((pid) => isOurs(pid, row))
        if (relative !== undefined) owned.set(row.pid, owned.get(relative))
      }
    }
    return rows.filter((row) => owned.has(row.pid)).map((row) => this.#remember(row, owned.get(row.pid)))
  }

  /** Ends them all: SIGTERM, then SIGKILL. Resolves with those that even that did not end. */
  async reap(): Promise<OwnedProcess[]> {
    const started = performance.now()
    const asked = new Set<number>()
    // The system tells only a parent when a process ends, so the end of these has to be looked for.
    for (let pause = 2; ; pause = Math.min(pause * 2, 50)) {
      const left = await this.list()
      const elapsed = performance.now() - started
      if (left.length === 0 || (elapsed > GIVE_UP_MS && left.every(({ pid }) => asked.has(-pid)))) return left
      for (const { pid } of left) {
        if (elapsed > GRACE_MS) {
          asked.add(-pid)
          sendSignal(pid, 'SIGKILL')
        } else if (!asked.has(pid)) {
          asked.add(pid)
          sendSignal(pid, 'SIGTERM')
          sendSignal(pid, 'SIGCONT')
        }
      }
      await setTimeout(pause)
    }
  }

  #bearsMark(row: ProcessRow): boolean {
    if (this.#marked.test(row.environment())) return true
    return `${row.cwd()}${sep}`.startsWith(this.#home + sep) && row.daemon
  }

  #remember(row: ProcessRow, agent: string | undefined): OwnedProcess {
    if (this.#known.get(row.pid)?.start !== row.start) {
      const known = { pid: row.pid, start: row.start, agent }
      this.#known.set(row.pid, known)
      this.#onKnown(known)
    }
    return { pid: row.pid, command: row.command(), agent }
  }
}

function agentOf(row: ProcessRow): string | undefined {
  return new RegExp(`(?:^|[\\0 ])${AGENT_MARKER}=([^\\0 ]+)`).exec(row.environment())?.[1]
}
