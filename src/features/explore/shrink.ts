import { possibleSteps } from './fault-state.ts'
import type { Plan } from './plan.ts'
import { withPrerequisites } from './prerequisites.ts'
import { CERTAIN, type Hint, suspectSteps } from './suspicion.ts'
import type { Step } from './types.ts'

/** The time that a run's start and a boot take, in units of a step that starts no process. */
const COST = { start: 60, boot: 20 }
/** The chance that a failure needs no fault at all, or no step of some kind. */
const NEEDS_NONE = { fault: 0.4, kind: 0.3 }

/** The steps that stay, and the chance that they still fail. */
type Cut = [kept: readonly Step[], chance: number]

/**
 * Proposes shorter sequences in a way that suits runs of seconds each: fast-check's shrinking takes hundreds of them.
 * Each step has a chance of being needed. The next run keeps the likeliest steps, and as many of them as gives the
 * largest expected gain for its time. A run that passes raises the chances of the steps that it left out.
 */
export class Shrinker {
  readonly #plan: Plan
  readonly #tried = new Set<string>()
  /** The steps of each sequence that has passed. */
  readonly #passed: Set<Step>[] = []
  /** Maps the copy of a step that has lost its `rush` to the original. */
  readonly #origins = new Map<Step, Step>()

  constructor(plan: Plan) {
    this.#plan = plan
  }

  /** The next sequence to try, given the shortest failure so far. Nothing when all have been tried. */
  next(hint: Hint): Step[] | undefined {
    this.#tried.add(JSON.stringify(hint.played))
    const isNew = (steps: readonly Step[]): boolean => !this.#tried.has(JSON.stringify(steps))
    const steps = this.#largeCuts(hint).find(isNew) ?? this.#smallCuts(hint.played).find(isNew)
    if (steps) this.#tried.add(JSON.stringify(steps))
    return steps
  }

  notePass(steps: readonly Step[]): void {
    this.#passed.push(new Set(steps.map((step) => this.#originOf(step))))
  }

  /** Sequences that leave out many steps, in the order of their expected gain. */
  #largeCuts(hint: Hint): Step[][] {
    const { played } = hint
    const guesses = suspectSteps(hint, this.#plan).map((guess) => this.#corrected(guess))
    const cuts = [...guesses.flatMap((chances) => this.#likeliest(chances)), ...this.#withoutKinds(played, guesses)]
    const gainOf = ([kept, chance]: Cut): number =>
      (chance * Math.log((this.#size(played) + 1) / (this.#size(kept) + 1))) /
      (COST.start + kept.length + COST.boot * this.#boots(kept))
    // A rushed step races with the next one. If that one is removed, drop the `rush`, which would start a different race.
    const keepsRace = (kept: readonly Step[], index: number): boolean =>
      kept[index + 1] === played[played.indexOf(kept[index] as Step) + 1]
    return cuts
      .map((cut) => ({ kept: cut[0], gain: gainOf(cut) }))
      .filter(({ gain }) => gain > 0)
      .sort((a, b) => b.gain - a.gain)
      .map(({ kept }) => kept.map((step, index) => (keepsRace(kept, index) ? step : this.#withoutRush(step))))
  }

  /** The likeliest step, the two likeliest, and so on. */
  #likeliest(chances: ReadonlyMap<Step, number>): Cut[] {
    const played = [...chances.keys()]
    const worth = (step: Step): number => -Math.log(1.0001 - (chances.get(step) as number)) / this.#size([step])
    const ranked = played.toSorted((a, b) => worth(b) - worth(a))
    const cuts: Cut[] = []
    for (let count = 0; count < played.length; count += count < 60 ? 1 + Math.floor(count / 10) : count) {
      const kept = withPrerequisites(ranked.slice(0, count), played, this.#plan)
      cuts.push([kept, chanceOfNone(chances, (step) => !kept.includes(step))])
    }
    return cuts
  }

  /** Leaves out all steps of one kind. They tend to be needed together or not at all, which their own chances miss. */
  #withoutKinds(played: readonly Step[], guesses: readonly ReadonlyMap<Step, number>[]): Cut[] {
    const without = (isLeftOut: (step: Step) => boolean, chance: number): Cut => {
      const kept = possibleSteps(
        played.filter((step) => !isLeftOut(step)),
        this.#plan,
      )
      const hasPassed = this.#passed.some((steps) => kept.every((step) => steps.has(this.#originOf(step))))
      const lacksNeeded = guesses.every((guess) => [...guess].some(([step, p]) => p >= CERTAIN && !kept.includes(step)))
      return [kept, hasPassed || lacksNeeded ? 0 : chance]
    }
    return [
      without((step) => this.#plan.isFault(step), NEEDS_NONE.fault),
      ...[...new Set(played.map((step) => step.do))].map((kind) =>
        without((step) => step.do === kind, NEEDS_NONE.kind),
      ),
    ]
  }

  /** Updates the chances by Bayes' rule: each sequence that passed lacked at least one needed step. */
  #corrected(guess: ReadonlyMap<Step, number>): Map<Step, number> {
    const chances = new Map(guess)
    for (const kept of this.#passed) {
      const isLeftOut = (step: Step): boolean => !kept.has(this.#originOf(step))
      const chanceOfPass = 1 - chanceOfNone(chances, isLeftOut)
      for (const [step, chance] of chances) if (isLeftOut(step)) chances.set(step, Math.min(1, chance / chanceOfPass))
    }
    return chances
  }

  /** Sequences that leave out a single step. They are tried last, as a step may stop being needed once others are gone. */
  #smallCuts(played: readonly Step[]): Step[][] {
    return [
      played.map((step) => this.#withoutRush(step)),
      ...played.map((_, index) => played.toSpliced(index, 1)),
      // Remove a kill together with its restart, since removing only one changes which later steps are possible.
      ...played.flatMap((step, index) => {
        const cure = played.findIndex((other, at) => at > index && other.on === step.on && other.do === 'restart')
        return cure !== -1 && ['kill', 'stop'].includes(step.do) ? [played.toSpliced(cure, 1).toSpliced(index, 1)] : []
      }),
      ...played.map((step, index) => played.with(index, this.#withoutRush(step))),
    ].map((steps) => possibleSteps(steps, this.#plan))
  }

  /** The number of steps, in which one that brings a boot counts twice. */
  #size(steps: readonly Step[]): number {
    return steps.length + this.#boots(steps)
  }

  #boots(steps: readonly Step[]): number {
    return steps.filter((step) => this.#plan.endsProcess(step)).length
  }

  #withoutRush(step: Step): Step {
    const { rush, ...plain } = step
    if (rush) this.#origins.set(plain, step)
    return rush ? plain : step
  }

  #originOf(step: Step): Step {
    return this.#origins.get(step) ?? step
  }
}

/** The chance that none of these steps is needed. */
function chanceOfNone(chances: ReadonlyMap<Step, number>, isAmong: (step: Step) => boolean): number {
  return [...chances].reduce((product, [step, chance]) => product * (isAmong(step) ? 1 - chance : 1), 1)
}
