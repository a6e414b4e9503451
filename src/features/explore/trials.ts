import { now } from '../../base/clock.ts'
import type { Context } from './context.ts'
import type { Plan } from './plan.ts'
import { type Failure, type Run, runSteps } from './run.ts'
import { Shrinker } from './shrink.ts'
import type { Finding, KnownFinding, Step } from './types.ts'

export interface TrialOptions {
  shrinkBudget: number
  replays: number
  known: readonly KnownFinding[]
  /** How long the run that failed took. */
  firstRunMs: number
  onProgress(line: string): void
}

export interface Conclusion extends Pick<Finding, 'replays' | 'reproduced' | 'shrunkAfterMs' | 'alsoBroke'> {
  failure: Failure
  note: string
}

/** The runs that follow a failure: those that shrink it, and then the replays. */
export class Trials {
  readonly #plan: Plan
  readonly #first: Failure
  readonly #context: Context
  readonly #options: TrialOptions
  readonly #started = now()
  readonly #alsoBroke: Run['alsoBroke'] = new Map()
  /** An error that is no finding, such as a host that did not boot. It must not lose what was found. */
  #fatal?: { error: unknown }
  #isCutShort = false
  #longestRun: number
  #shrunkAfterMs = 0

  constructor(plan: Plan, first: Failure, context: Context, options: TrialOptions) {
    this.#plan = plan
    this.#first = first
    this.#context = context
    this.#options = options
    this.#longestRun = options.firstRunMs
  }

  async conclude(): Promise<Conclusion> {
    const first = this.#first
    // Most of the time of a failing run is the wait for what never comes, so that wait is shortened.
    let failure = await this.#shrink(first.isPending)
    let tally = await this.#replay(failure)
    // A slow plugin or machine can fail a sound run that way. Then it is shrunk again, with the whole wait.
    const isDoubtful = tally.reproduced === 0 && first.isPending && failure !== first
    if (isDoubtful) {
      if (tally.replays > 0)
        this.#options.onProgress('the shrunk case passes with the whole timeout, so shrinking starts again')
      failure = await this.#shrink(false)
      tally = await this.#replay(failure)
    }
    this.#context.signal?.throwIfAborted()
    const error = this.#fatal?.error
    const notes = [
      isDoubtful && failure === first && 'No shorter run could be confirmed.',
      this.#isCutShort && 'Time ran out: raise `shrinkBudget`, or the timeout of the test.',
      this.#fatal && `A later run could not be played: ${String((error as Error)?.message ?? error).split('\n')[0]}`,
    ]
    return {
      failure,
      ...tally,
      shrunkAfterMs: this.#shrunkAfterMs,
      alsoBroke: [...this.#alsoBroke].map(([broken, claim]) => ({ broken, claim })),
      note: notes.filter(Boolean).join(' '),
    }
  }

  async #shrink(isHasty: boolean): Promise<Failure> {
    const shrinker = new Shrinker(this.#plan)
    let best = this.#first
    this.#shrunkAfterMs = 0
    for (let steps = shrinker.next(best); steps && this.#mayGoOn(); steps = shrinker.next(best)) {
      const once = (await this.#run(steps, isHasty))?.failure
      // A run that fails only by its timing would be a dead end for shrinking.
      const twice = once && (await this.#run(once.played, isHasty))?.failure
      if (!twice) continue
      best = twice
      this.#shrunkAfterMs = now() - this.#started
      this.#options.onProgress(`shrunk to ${best.played.length} steps`)
    }
    return best
  }

  async #replay(failure: Failure): Promise<Pick<Finding, 'replays' | 'reproduced'>> {
    const { replays: times, onProgress } = this.#options
    const tally = { replays: 0, reproduced: 0 }
    while (tally.replays < times && !this.#fatal && this.#hasTimeFor(1)) {
      const run = await this.#run(failure.played, false)
      if (!run) break
      tally.replays++
      if (run.failure) tally.reproduced++
      const others = [...run.alsoBroke.keys()].map((name) => `'${name}'`).join(' and ')
      const outcome = run.failure
        ? `failed again${others && `, and also broke ${others}`}`
        : others && `broke ${others} instead`
      onProgress(`replay ${tally.replays} of ${times}: ${outcome || 'passed'}`)
    }
    return tally
  }

  async #run(steps: readonly Step[], isHasty: boolean): Promise<Run | undefined> {
    const started = now()
    const options = { ...this.#context, known: this.#options.known, focus: this.#first.broken, isHasty }
    try {
      const run = await runSteps(this.#plan, steps, options)
      this.#longestRun = Math.max(this.#longestRun, now() - started)
      for (const [broken, claim] of run.alsoBroke) this.#alsoBroke.set(broken, claim)
      return run
    } catch (error) {
      this.#fatal = { error }
      return undefined
    }
  }

  #mayGoOn(): boolean {
    this.#isCutShort ||= now() - this.#started >= this.#options.shrinkBudget || !this.#hasTimeFor(2)
    return !this.#fatal && !this.#isCutShort
  }

  // A test that times out would lose the finding.
  #hasTimeFor(runs: number): boolean {
    return now() + (runs + 0.5) * this.#longestRun < this.#context.deadline
  }
}
