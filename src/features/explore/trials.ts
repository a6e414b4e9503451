// Shrinks a failure, and replays the shortest case. To save time while shrinking, the guarantee that broke waits only a
// tenth of the system's `timeout`. The replays get all of it, and if none fails, shrinking starts again without that
// shortcut. These runs go on past violations of other guarantees, but ignore what is still on its way when they end.
import { now } from '../../base/clock.ts'
import type { Context } from './context.ts'
import type { Plan } from './plan.ts'
import { type Failure, type Run, runSteps } from './run.ts'
import { Shrinker } from './shrink.ts'
import type { Finding, KnownFinding, Step } from './types.ts'

/** After this many shorter runs have passed, the shortest failure is played again to confirm it. */
const PASSES_BEFORE_RECHECK = 3

export interface TrialOptions {
  shrinkBudget: number
  shrinkTo: number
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

interface Case {
  failure: Failure
  afterMs: number
  isConfirmed: boolean
  /** How many shorter runs have passed. */
  passes: number
}

/** The runs that follow a failure: those that shrink it, and then the replays. */
export class Trials {
  readonly #plan: Plan
  readonly #first: Failure
  readonly #context: Context
  readonly #options: TrialOptions
  readonly #started = now()
  readonly #alsoBroke: Run['alsoBroke'] = new Map()
  /** An error that the steps did not cause, such as a host that did not boot. The finding is still reported. */
  #fatal?: { error: unknown }
  #isCutShort = false
  #longestRun: number
  #shrunkAfterMs = 0
  /** The shortest case that has failed twice, or else the first. */
  #confirmed: Case

  constructor(plan: Plan, first: Failure, context: Context, options: TrialOptions) {
    this.#plan = plan
    this.#first = first
    this.#confirmed = { failure: first, afterMs: 0, isConfirmed: true, passes: 0 }
    this.#context = context
    this.#options = options
    this.#longestRun = options.firstRunMs
  }

  async conclude(): Promise<Conclusion> {
    const first = this.#first
    // A run that loses a message spends most of its time waiting for it, so shrink with a shorter wait.
    let failure = await this.#shrink(first.isPending)
    let tally = await this.#replay(failure)
    // Shrinking ran out of time before it could confirm this case, and no replay has done so.
    if (tally.replays > 0 && tally.reproduced === 0 && failure !== this.#confirmed.failure) {
      failure = this.#confirmed.failure
      this.#shrunkAfterMs = this.#confirmed.afterMs
      tally = await this.#replay(failure)
    }
    // On a slow machine, the shorter wait can fail a correct run. If no replay fails, shrink again with the whole wait.
    const isUnconfirmed = tally.reproduced === 0 && first.isPending && failure !== first
    if (isUnconfirmed) {
      if (tally.replays > 0)
        this.#options.onProgress('the shrunk case passes with the whole timeout, so shrinking starts again')
      failure = await this.#shrink(false)
      tally = await this.#replay(failure)
    }
    this.#context.signal?.throwIfAborted()
    const error = this.#fatal?.error
    const notes = [
      isUnconfirmed && failure === first && 'No shorter run could be confirmed.',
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

  async #shrink(hasShortWait: boolean): Promise<Failure> {
    const shrinker = new Shrinker(this.#plan)
    // Each case has a subset of the steps of the one before it.
    const cases: Case[] = [{ failure: this.#first, afterMs: 0, isConfirmed: true, passes: 0 }]
    for (;;) {
      const best = cases.at(-1) as Case
      const { played } = best.failure
      this.#shrunkAfterMs = best.afterMs
      this.#confirmed = cases.findLast(({ isConfirmed }) => isConfirmed) as Case
      // A case may have failed only because of its timing, so play it again when shrinking stalls or ends.
      const isStalled = !best.isConfirmed && best.passes >= PASSES_BEFORE_RECHECK
      const shorter = isStalled || played.length <= this.#options.shrinkTo ? undefined : this.#propose(shrinker, best)
      if ((!shorter && best.isConfirmed) || !this.#canContinue()) return best.failure
      const run = await this.#run(shorter ?? played, hasShortWait)
      if (!run) return best.failure
      if (run.failure && shorter) {
        cases.push({ failure: run.failure, afterMs: now() - this.#started, isConfirmed: false, passes: 0 })
        this.#options.onProgress(`shrunk to ${run.played.length} step${run.played.length === 1 ? '' : 's'}`)
      } else if (run.failure) best.isConfirmed = true
      else {
        shrinker.notePass(shorter ?? played)
        best.passes++
        if (shorter) continue
        cases.pop()
        this.#options.onProgress(`the case of ${played.length} steps did not fail again`)
      }
    }
  }

  /** A precondition may throw on a shortened sequence, which must not lose the finding. */
  #propose(shrinker: Shrinker, { failure }: Case): Step[] | undefined {
    try {
      return shrinker.next(failure)
    } catch (error) {
      this.#fatal = { error }
      return undefined
    }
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

  async #run(steps: readonly Step[], hasShortWait: boolean): Promise<Run | undefined> {
    const started = now()
    const options = { ...this.#context, known: this.#options.known, focus: this.#first.broken, hasShortWait }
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

  #canContinue(): boolean {
    this.#isCutShort ||= now() - this.#started >= this.#options.shrinkBudget || !this.#hasTimeFor(2)
    return !this.#fatal && !this.#isCutShort
  }

  // Stop before the test times out, because the timeout would replace the finding.
  #hasTimeFor(runs: number): boolean {
    return now() + (runs + 0.5) * this.#longestRun < this.#context.deadline
  }
}
