// Puts a troupe together: the core, with the trace as a subscriber and live mode as its model backend.
import { isOn } from '../../mock-llm/internal.ts'
import { checkTroupeOptions, RunningTroupe, TroupeState } from '../core/internal.ts'
import type { Troupe, TroupeOptions } from '../core/types.ts'
import { HOSTS } from '../hosts/list.ts'
import { cacheDir } from '../hosts/program.ts'
import { Redactor } from '../sandbox/redact.ts'
import { createSandbox } from '../sandbox/sandbox.ts'
import { LiveBackend } from './live/backend.ts'
import type { TraceStatus } from './trace/format.ts'
import { startTrace, type TestInfo, type TraceMode, traceMode } from './trace/start.ts'
import type { TraceWriter } from './trace/writer.ts'

/**
 * A troupe without Vitest. Its `close()` throws what would fail a test.
 *
 * @example
 * await using troupe = await createTroupe()
 * const { agent } = await troupe.spawn({ agent: { host: dsh(), script: [text('hello')] } })
 */
export function createTroupe(options: TroupeOptions = {}): Promise<Troupe> {
  return openTroupe(options)
}

/** With `test`, the caller says how the test went, by `finish()`, `saveRecordings()` and `endTrace()`. */
export async function openTroupe(options: TroupeOptions, test?: TestInfo): Promise<TracedTroupe> {
  checkTroupeOptions(options)
  const mode = traceMode()
  const keep = isOn('TROUPE_KEEP')
  const sandbox = await createSandbox({ keep })
  if (keep) process.stderr.write(`TROUPE_KEEP: the scratch home stays at ${sandbox.home}\n`)
  const places = { '<cache>': cacheDir(), '<project>': test?.root ?? process.cwd(), '<home>': sandbox.home }
  return new TracedTroupe(new TroupeState(sandbox, new Redactor(places), options, HOSTS), mode, test)
}

export class TracedTroupe extends RunningTroupe {
  /** Ends the trace, and returns it if it is kept. */
  readonly endTrace: (status: TraceStatus) => TraceWriter | undefined
  /** For a troupe whose test has passed. */
  readonly saveRecordings: () => Promise<void>
  readonly versions: TroupeState['versions']
  readonly #hasRunner: boolean

  constructor(state: TroupeState, mode: TraceMode, test?: TestInfo) {
    const live = new LiveBackend(state, test)
    super(state, live)
    this.versions = state.versions
    this.#hasRunner = test !== undefined
    this.endTrace = startTrace(state, mode, test)
    // Without a runner nobody says that the test passed.
    this.saveRecordings = () =>
      live.saveRecordings(test ? 'passed' : state.rejections.length > 0 ? 'failed' : 'unknown')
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
