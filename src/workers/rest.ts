import { shorten } from '../base/format.ts'
import { poll } from '../base/poll.ts'
import type { TroupeInternals } from '../core/internals.ts'
import type { OwnedProcess } from '../process/reaper.ts'
import { readTable } from '../process/table.ts'
import { QUIET_LOOKS } from '../process/until-waiting.ts'
import { whyUnsettled } from './activity.ts'
import type { Dispatcher } from './dispatch.ts'
import { QuietTime } from './quiet-time.ts'
import type { Run } from './worker.ts'

/**
 * Tells whether a launch or a turn is on its way. A parent that has just been given a task has yet to start its worker,
 * and a worker that has just been given one has yet to call its model.
 */
export class ComingWork {
  readonly #troupe: TroupeInternals
  readonly #dispatcher: Dispatcher
  readonly #parents: ReadonlySet<string>
  /** What the latest look that found anything has found. */
  #reasons: string[] = []

  constructor(troupe: TroupeInternals, dispatcher: Dispatcher, parents: ReadonlySet<string>) {
    this.#troupe = troupe
    this.#dispatcher = dispatcher
    this.#parents = parents
  }

  /** Resolves when every launch has its worker, each idle worker has settled, and no process that could give one a task computes. */
  async untilNone(signal: AbortSignal): Promise<void> {
    const quiet = new QuietTime()
    let quietLooks = 0
    let before = { pids: '', computing: [] as number[] }
    const look = async (): Promise<boolean> => {
      const wasStarting = this.#dispatcher.isStarting
      // These two share one reading of the process table.
      const [processes, table] = await Promise.all([this.#processes(), readTable()])
      const computing = processes.filter(({ pid }) => table.find((row) => row.pid === pid)?.isComputing())
      const idle = this.#idleRuns
      const unsettled = idle.flatMap((run) => {
        const why = whyUnsettled(run, table)
        return why ? `${nameOf(run)} ${why} (pid ${run.row.pid})` : []
      })
      const reasons = [
        ...unsettled,
        ...computing.map(
          ({ command, pid }) => `${shorten(command)} is computing (pid ${pid}), and may give a worker a task`,
        ),
      ]
      if (reasons.length > 0) this.#reasons = reasons
      const pids = String(processes.map(({ pid }) => pid))
      const isQuiet = reasons.length === 0 && pids === before.pids && !wasStarting && !this.#dispatcher.isStarting
      quietLooks = isQuiet ? quietLooks + 1 : 0
      // An idle host wakes now and then for its timers, so one look that finds it computing means nothing.
      const isAtWork = unsettled.length > 0 || computing.some(({ pid }) => before.computing.includes(pid))
      const hasSettled = quiet.hasSettled(isAtWork)
      before = { pids, computing: computing.map(({ pid }) => pid) }
      return quietLooks >= QUIET_LOOKS && (idle.length === 0 || hasSettled)
    }
    if (!(await poll(look, { signal }))) return
    this.#reasons = []
    await Promise.all(this.#idleRuns.map(({ events }) => events.sync()))
  }

  describe(): string[] {
    const running = this.#activeRuns.filter(({ waitsOn }) => !waitsOn)
    return [...running.map((run) => `${nameOf(run)} is running (pid ${run.row.pid})`), ...this.#reasons]
  }

  get #activeRuns(): Run[] {
    return this.#dispatcher.runs.filter(({ launch }) => !launch.signal.aborted && !launch.frozen)
  }

  /** Those that stay alive, and are in no turn. */
  get #idleRuns(): Run[] {
    return this.#activeRuns.filter(({ waitsOn, events }) => waitsOn && !events.isInTurn())
  }

  async #processes(): Promise<OwnedProcess[]> {
    const { agents, sandbox } = this.#troupe
    const parents = [...this.#parents].flatMap((name) =>
      (agents.get(name)?.running ?? []).flatMap(({ child }) => (child ? { pid: child.pid, command: name } : [])),
    )
    const workers = this.#idleRuns.map((run) => ({ pid: run.row.pid, command: nameOf(run) }))
    return [...parents, ...workers, ...(await sandbox.reaper.strays())]
  }
}

function nameOf({ worker, command }: Run): string {
  return worker?.name ?? command
}
