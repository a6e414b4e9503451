import type { FaultState } from './fault-state.ts'
import type { Plan } from './plan.ts'
import { listSituations, preparedBy, type Situation, type SituationId } from './situation-list.ts'
import { Traffic } from './traffic.ts'
import type { Step } from './types.ts'

/** Tracks which situations a sequence of steps reaches, so that the generator can steer towards the others. */
export class Situations {
  /** Those that the system has the steps for. */
  readonly possible: readonly [SituationId, Situation][]
  readonly reached = new Set<SituationId>()
  readonly #traffic: Traffic

  constructor(plan: Plan, steps: readonly Step[] = []) {
    this.#traffic = new Traffic(plan)
    const all = Object.entries(listSituations(this.#traffic)) as [SituationId, Situation][]
    this.possible = all.filter(([, { isPossible }]) => isPossible)
    for (const step of steps) this.apply(step)
  }

  get state(): FaultState {
    return this.#traffic.state
  }

  /** Whether the step reaches or prepares a situation that has not been reached yet. */
  isNew(step: Step): boolean {
    const prepared = preparedBy(step, this.#traffic)
    return this.possible.some(
      ([id, { isReachedBy }]) => !this.reached.has(id) && (prepared.includes(id) || isReachedBy(step)),
    )
  }

  apply(step: Step): void {
    for (const [id, { isReachedBy }] of this.possible) if (isReachedBy(step)) this.reached.add(id)
    this.#traffic.apply(step)
  }
}

/** How many of these runs reached each situation that the system has the steps for, by its label. */
export function countSituations(plan: Plan, runs: readonly (readonly Step[])[]): Record<string, number> {
  const reached = runs.map((steps) => new Situations(plan, steps).reached)
  const count = (id: SituationId): number => reached.filter((ids) => ids.has(id)).length
  return Object.fromEntries(new Situations(plan).possible.map(([id, { label }]) => [label, count(id)]))
}
