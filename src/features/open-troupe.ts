// Puts a troupe together: the core, its extensions, and the trace as a subscriber of its timeline.
import { dirname } from 'node:path'
import { isOn } from '../base/switches.ts'
import { vitestTask, vitestTestFile } from '../base/vitest-internals.ts'
import { TroupeState } from '../core/state.ts'
import { checkTroupeOptions, RunningTroupe } from '../core/troupe.ts'
import type { Troupe, TroupeOptions } from '../core/types.ts'
import { cacheDir } from '../hosts/install/program.ts'
import type { Lease } from '../reuse/lease.ts'
import type { HomePool } from '../reuse/pool.ts'
import { Redactor } from '../sandbox/redact.ts'
import { createSandbox, type Sandbox } from '../sandbox/sandbox.ts'
import { confineOptions } from './confinement/options.ts'
import { chooseExtensions } from './extensions.ts'
import { LiveBackend } from './live/backend.ts'
import type { TraceStatus } from './trace/format.ts'
import { startTrace, type TestInfo, type TraceMode, traceMode } from './trace/start.ts'
import type { TraceWriter } from './trace/writer.ts'

/**
 * A troupe of your own: for a script, or for several tests to share. Its `close()` throws what would fail a test.
 *
 * @example
 * await using troupe = await createTroupe()
 * const { agent } = await troupe.spawn({ agent: { host: dsh(), script: [text('hello')] } })
 */
export async function createTroupe(options: TroupeOptions = {}): Promise<Troupe> {
  const [file, task] = [vitestTestFile(), vitestTask()]
  if (!file) return openTroupe(options)
  checkTroupeOptions(options)
  const besideTest = { ...options, baseDir: options.baseDir ?? dirname(file) }
  if (!task || task.type === 'test') return openTroupe(besideTest)
  return (await import('./shared-troupe.ts')).openSharedTroupe(task, (info) => openTroupe(besideTest, info))
}

interface Reuse {
  pool: HomePool
  /** Takes nothing from earlier tests. */
  fresh: boolean
}

/** With `test`, the caller says how the test went, by `finish()`, `saveRecordings()` and `endTrace()`. */
export async function openTroupe(options: TroupeOptions, test?: TestInfo, reuse?: Reuse): Promise<TracedTroupe> {
  checkTroupeOptions(options)
  if (options.reuse && !reuse) {
    throw new TypeError(
      "reuse: 'file' only works for the `troupe` fixture of agent-troupe/vitest, which knows when the file ends. Leave it out here.",
    )
  }
  const mode = traceMode()
  const keep = isOn('TROUPE_KEEP')
  const confine = confineOptions(options)
  const create = (): Promise<Sandbox> => createSandbox({ keep, confine })
  const lease = await reuse?.pool.lease(create, { fresh: reuse.fresh, kind: JSON.stringify(confine) })
  const sandbox = lease?.sandbox ?? (await create())
  if (keep) process.stderr.write(`TROUPE_KEEP: the scratch home stays at ${sandbox.home}\n`)
  const places = { '<cache>': cacheDir(), '<project>': test?.root ?? process.cwd(), '<home>': sandbox.home }
  const state = new TroupeState(sandbox, new Redactor(places), options)
  state.extensions.push(...(await chooseExtensions(state)))
  return new TracedTroupe(state, mode, test, lease)
}

export class TracedTroupe extends RunningTroupe {
  readonly trace?: TraceWriter
  /** Ends the trace, and returns it if it is kept. */
  readonly endTrace: (status: TraceStatus) => TraceWriter | undefined
  /** For a troupe whose test has passed. */
  readonly saveRecordings: () => Promise<void>
  readonly versions: TroupeState['versions']
  /** Under `reuse`, the runner gives this back to the pool. */
  readonly lease?: Lease
  readonly #hasRunner: boolean
  readonly #redactor: Redactor

  constructor(state: TroupeState, mode: TraceMode, test?: TestInfo, lease?: Lease) {
    super(state)
    const live = new LiveBackend(state, test)
    state.extensions.push(live, ...(lease ? [lease.serve(state)] : []))
    this.lease = lease
    this.versions = state.versions
    this.#redactor = state.redactor
    this.#hasRunner = test !== undefined
    const { writer, end } = startTrace(state, mode, test)
    this.trace = writer
    this.endTrace = end
    // Without a runner nobody says that the test passed.
    this.saveRecordings = () =>
      live.saveRecordings(test ? 'passed' : state.rejections.length > 0 ? 'failed' : 'unknown')
  }

  /** Every error of a test passes through here before a reporter sees it. */
  override noteFailures(errors: readonly unknown[]): void {
    super.noteFailures(errors.map((error) => this.#redactor.error(error)))
  }

  override async close(): Promise<void> {
    // Under a runner, the test goes on and may yet fail.
    if (this.#hasRunner) return super.close()
    try {
      await super.close()
      await this.saveRecordings()
      this.endTrace('passed')
    } catch (error) {
      this.endTrace('failed')
      throw error
    }
  }
}
