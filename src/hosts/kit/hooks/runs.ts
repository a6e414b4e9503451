import { existsSync, mkdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { now } from '../../../base/clock.ts'
import { poll } from '../../../base/poll.ts'
import { tailJsonLines } from '../../../base/tail.ts'
import type { LaunchContext } from '../../../core/host.ts'
import { sendSignal } from '../../../process/signal.ts'
import { type HookRecord, type RecordPaths, TEXTS, type TextName } from './protocol.ts'

/** How long the output of a hook that has exited may stay open. After that, a process that it left behind holds it. */
const DRAIN_MS = 1000
const FIFOS = ['1', '2']

/** What a recorder saw. With neither a code nor a signal, the hook was cut short by its host or by the test's end. */
export interface RecordedRun extends Record<TextName, string> {
  code: number | null
  signal?: string | null
  /** How long it ran. */
  ms: number
}

interface OpenRun {
  recorder: number
  closed: number
  exit?: Pick<RecordedRun, 'code' | 'signal'> & { at: number }
}

/** Reads what the recorders of one launch write, and hands over each run when it has ended. */
export class RunReader {
  readonly #texts: string
  readonly #onRun: (run: RecordedRun) => void
  readonly #open = new Map<number, OpenRun>()
  readonly #readLog: () => void
  #isWatching = false

  constructor(context: Pick<LaunchContext, 'defer'>, { log, texts }: RecordPaths, onRun: (run: RecordedRun) => void) {
    this.#texts = texts
    this.#onRun = onRun
    mkdirSync(texts, { recursive: true })
    this.#readLog = tailJsonLines<HookRecord>(context, log, (record) => this.#onRecord(record))
  }

  get isIdle(): boolean {
    return this.#open.size === 0
  }

  /** The stdin of each hook that has not exited, as far as it has been read. */
  get inputsOfRunning(): string[] {
    this.catchUp()
    const files = [...this.#open].flatMap(([pid, { exit }]) => (exit ? [] : join(this.#texts, `${pid}.stdin`)))
    return files.flatMap((file) => (existsSync(file) ? readFileSync(file, 'utf8') : []))
  }

  catchUp(): void {
    // A recorder that was gone before the log is read has written all that it ever will.
    const gone = new Set([...this.#open.values()].filter(({ recorder }) => !sendSignal(recorder, 0)))
    this.#readLog()
    for (const [pid, run] of this.#open) if (run.exit ? now() - run.exit.at > DRAIN_MS : gone.has(run)) this.#end(pid)
  }

  /** Resolves when no hook runs, or the time is up. */
  async settle(limitMs: number): Promise<void> {
    await poll(() => this.#isIdleNow(), { limitMs })
  }

  /** Hands over the runs that have not ended, as cut short. */
  close(): void {
    for (const pid of this.#open.keys()) this.#end(pid)
  }

  #isIdleNow(): boolean {
    this.catchUp()
    return this.isIdle
  }

  #onRecord(record: HookRecord): void {
    const { pid, type } = record
    if (type === 'start') {
      this.#open.set(pid, { recorder: record.recorder, closed: 0 })
      return void this.#watch()
    }
    const run = this.#open.get(pid)
    if (!run) return
    if (type === 'closed') run.closed++
    if (type === 'exit') run.exit = { code: record.code, signal: record.signal, at: now() }
    if (type === 'killed' || (run.exit && run.closed === 2)) this.#end(pid)
  }

  // Nothing reports that a recorder was killed together with its hook.
  async #watch(): Promise<void> {
    if (this.#isWatching) return
    this.#isWatching = true
    // This is called while the log is being read, and must not read on before those lines are done.
    await Promise.resolve()
    while (!this.isIdle) await poll(() => this.#isIdleNow(), { maxPauseMs: 50 })
    this.#isWatching = false
  }

  #end(pid: number): void {
    const { code = null, signal } = this.#open.get(pid)?.exit ?? {}
    this.#open.delete(pid)
    const file = (name: string): string => join(this.#texts, `${pid}.${name}`)
    const started = statSync(file('command'), { throwIfNoEntry: false })?.mtimeMs
    const texts = TEXTS.map((name) => [name, existsSync(file(name)) ? readFileSync(file(name), 'utf8') : ''])
    for (const name of [...TEXTS, ...FIFOS]) rmSync(file(name), { force: true })
    this.#onRun({ ...Object.fromEntries(texts), code, signal, ms: started ? now() - started : 0 })
  }
}
