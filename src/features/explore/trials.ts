import { now } from '../../base/clock.ts'
import { removeTrace } from '../trace/folder.ts'
import type { TraceWriter } from '../trace/writer.ts'
import type { Plan } from './plan.ts'
import { emptyRun, type Failure, type Run, type RunOptions, runSteps } from './run.ts'
import type { Step } from './types.ts'
import { DEFAULT_TIMEOUT_MS } from './validate.ts'

/** What a test runner adds to an exploration. */
export interface Context extends Pick<RunOptions, 'test' | 'signal' | 'baseDir'> {
  /** When the test would time out. */
  deadline: number
  onTrace?(trace: TraceWriter): Promise<void>
}

export interface Conclusion {
  failure: Failure
  replays: number
  reproduced: number
  note?: string
}

/** The runs of one seed: the first, then those that shrink its failure, then the replays. */
export class Trials {
  first?: Failure
  foundAt = 0
  /** An error that is no finding. It is kept here, because fast-check would take a throw for a failing case. */
  fatal?: { error: unknown }
  #best?: Failure
  #isCutShort = false
  #longestRun = 0
  readonly #plan: Plan
  readonly #context: Context
  readonly #shrinkBudget: number
  readonly #silenceLimit: number

  constructor(plan: Plan, context: Context, shrinkBudget: number) {
    this.#plan = plan
    this.#context = context
    this.#shrinkBudget = shrinkBudget
    this.#silenceLimit = plan.system.timeout ?? DEFAULT_TIMEOUT_MS
  }

  /** After the first, only a failure of the same kind counts as one. */
  async play(steps: readonly Step[]): Promise<Run> {
    // Most of the time of a failing run is the wait for what never comes. A shorter wait can fail a sound
    // run, so a replay with the whole timeout confirms the result.
    const run = await this.#run(steps, this.first ? this.#silenceLimit / 10 : this.#silenceLimit)
    // A run that fails only by its timing would be a dead end for shrinking.
    if (run.failure && this.first) {
      const again = await this.#run(run.failure.played, this.#silenceLimit / 10)
      discard(run.failure)
      run.failure = again.failure
    }
    if (run.failure && !this.first) Object.assign(this, { first: run.failure, foundAt: now() })
    if (run.failure) this.#keep(run.failure)
    return run
  }

  /** The shortest failure so far, while there is time to go on. */
  hint(): Failure | undefined {
    this.#isCutShort ||= now() - this.foundAt >= this.#shrinkBudget || !this.#hasTimeFor(2)
    return this.fatal || this.#isCutShort ? undefined : this.#best
  }

  async conclude(replays: number, onProgress: (line: string) => void): Promise<Conclusion> {
    const [first, best] = [this.first as Failure, this.#best as Failure]
    const shrunk = await this.#replay(best, replays, onProgress)
    // A case that failed only with the shorter wait may have been caused by a slow machine.
    const isDoubtful = shrunk.reproduced === 0 && best.isPending && best !== first
    const tally = isDoubtful ? await this.#replay(first, replays, onProgress) : shrunk
    const { signal } = this.#context
    for (const failure of new Set([first, best])) if (failure !== tally.failure || signal?.aborted) discard(failure)
    signal?.throwIfAborted()
    const error = this.fatal?.error
    const notes = [
      isDoubtful && 'No shorter run could be confirmed.',
      this.#isCutShort && 'Time ran out: raise `shrinkBudget`, or the timeout of the test.',
      this.fatal && `A later run could not be played: ${String((error as Error)?.message ?? error).split('\n')[0]}`,
    ]
    return { ...tally, note: notes.filter(Boolean).join(' ') }
  }

  async #replay(failure: Failure, times: number, onProgress: (line: string) => void): Promise<Conclusion> {
    const tally = { failure, replays: 0, reproduced: 0 }
    while (tally.replays < times && !this.fatal && this.#hasTimeFor(1)) {
      const again = await this.#run(failure.played, tally.reproduced > 0 ? this.#silenceLimit / 10 : this.#silenceLimit)
      if (this.fatal) break
      tally.replays++
      if (again.failure) tally.reproduced++
      discard(again.failure)
      onProgress(`replay ${tally.replays} of ${times}: ${again.failure ? 'failed again' : 'passed'}`)
    }
    return tally
  }

  async #run(steps: readonly Step[], silenceLimit: number): Promise<Run> {
    const started = now()
    const run = await runSteps(this.#plan, steps, { ...this.#context, silenceLimit }).catch((error: unknown): Run => {
      this.fatal = { error }
      return emptyRun()
    })
    this.#longestRun = Math.max(this.#longestRun, now() - started)
    if (!this.first || run.failure?.broken === this.first.broken) return run
    discard(run.failure)
    return { ...run, failure: undefined }
  }

  #keep(failure: Failure): void {
    if (this.#best !== this.first) discard(this.#best)
    this.#best = failure
  }

  // A test that times out would lose the finding.
  #hasTimeFor(runs: number): boolean {
    return now() + (runs + 0.5) * this.#longestRun < this.#context.deadline
  }
}

function discard(failure: Failure | undefined): void {
  if (failure?.trace) removeTrace(failure.trace.dir)
}
