import { shorten } from '../base/format.ts'
import { poll } from '../base/poll.ts'
import type { TroupeInternals } from '../core/internals.ts'
import type { OwnedProcess } from '../process/reaper.ts'
import { readTable } from '../process/table.ts'
import { QUIET_LOOKS } from '../process/until-waiting.ts'
import type { Dispatcher } from './dispatch.ts'

/** Tells whether a launch is on its way. A parent that has just been given a task, or seen a worker end, has yet to act. */
export class ComingLaunches {
  readonly #troupe: TroupeInternals
  readonly #dispatcher: Dispatcher
  readonly #parents: ReadonlySet<string>
  #computing: OwnedProcess[] = []

  constructor(troupe: TroupeInternals, dispatcher: Dispatcher, parents: ReadonlySet<string>) {
    this.#troupe = troupe
    this.#dispatcher = dispatcher
    this.#parents = parents
  }

  /** Resolves when every launch has its worker, and no process that could start another is computing. */
  async untilNone(signal: AbortSignal): Promise<void> {
    let [quietLooks, before] = [0, '']
    const look = async (): Promise<boolean> => {
      // These two share one reading of the process table.
      const [callers, table] = this.#dispatcher.isStarting
        ? []
        : await Promise.all([this.#possibleCallers(), readTable()])
      this.#computing = callers?.filter(({ pid }) => table?.find((row) => row.pid === pid)?.isComputing()) ?? []
      const pids = String(callers?.map(({ pid }) => pid))
      const isQuiet = callers && pids === before && this.#computing.length === 0 && !this.#dispatcher.isStarting
      quietLooks = isQuiet ? quietLooks + 1 : 0
      before = pids
      return quietLooks === QUIET_LOOKS
    }
    await poll(look, { signal, maxPauseMs: 4 })
  }

  describe(): string[] {
    const running = this.#dispatcher.runs.filter(({ launch }) => !launch.signal.aborted && !launch.frozen)
    return [
      ...running.map(({ worker, command, row }) => `${worker?.name ?? command} is running (pid ${row.pid})`),
      ...this.#computing.map(
        ({ command, pid }) => `${shorten(command)} is computing (pid ${pid}), and may launch a worker`,
      ),
    ]
  }

  async #possibleCallers(): Promise<OwnedProcess[]> {
    const { agents, sandbox } = this.#troupe
    const parents = [...this.#parents].flatMap((name) =>
      (agents.get(name)?.running ?? []).flatMap(({ child }) => (child ? { pid: child.pid, command: name } : [])),
    )
    return [...parents, ...(await sandbox.reaper.strays())]
  }
}
