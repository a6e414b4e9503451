// The system tells only a process's parent how it ended, so the troupe has to hear it from the caller.
import type { ChildProcess } from 'node:child_process'
import { subscribe, unsubscribe } from 'node:diagnostics_channel'
import { existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { poll } from '../base/poll.ts'
import type { Exit } from '../process/exit.ts'
import { sendSignal } from '../process/signal.ts'
import { readRow } from '../process/table.ts'
import type { ShimRequest } from './shim-server.ts'
import { NPX, REPORTER_VARIABLE, type Shims } from './shims.ts'

// A caller whose event loop is blocked for longer than this leaves the exit status unknown.
const REPORT_MS = 2000

export class Exits {
  readonly #shims: Shims
  /** The test's own children, since the troupe has had workers. */
  readonly #children = new Set<ChildProcess>()
  readonly #onChild = (message: unknown): void =>
    void this.#children.add((message as { process: ChildProcess }).process)

  constructor(shims: Shims) {
    this.#shims = shims
  }

  open(): void {
    subscribe('child_process', this.#onChild)
  }

  close(): void {
    unsubscribe('child_process', this.#onChild)
    // A shim that has not sent its request would wait forever, and the reaper does not know it.
    for (const pid of this.ownShims) sendSignal(pid, 'SIGKILL')
  }

  /** The pids of the shims that the test has run itself, and that have not ended. */
  get ownShims(): number[] {
    return [...this.#children].flatMap(({ pid, spawnfile, exitCode, signalCode }) =>
      pid &&
      spawnfile.startsWith(this.#shims.dir) &&
      !spawnfile.endsWith(NPX) &&
      exitCode === null &&
      signalCode === null
        ? pid
        : [],
    )
  }

  /** How a launch that has ended did so. Undefined if its caller does not report it. */
  async read({ pid, env }: ShimRequest): Promise<Exit | undefined> {
    const child = [...this.#children].findLast((each) => each.pid === pid)
    const reporter = child ? process.pid : Number(env[REPORTER_VARIABLE])
    const look = (): Exit | undefined => (child ? exitOf(child) : this.#takeReport(pid))
    const found = reporter && (await poll(async () => look() ?? !(await readRow(reporter)), { limitMs: REPORT_MS }))
    // The caller may have written its report just before it ended.
    return typeof found === 'object' ? found : look()
  }

  #takeReport(pid: number): Exit | undefined {
    const file = join(this.#shims.exits, String(pid))
    const text = existsSync(file) ? readFileSync(file, 'utf8') : ''
    if (!text.endsWith('\n')) return undefined
    rmSync(file)
    return JSON.parse(text)
  }
}

function exitOf({ exitCode: code, signalCode: signal }: ChildProcess): Exit | undefined {
  return code === null && signal === null ? undefined : { code, signal }
}
