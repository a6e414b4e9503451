import { replaySteps } from './replay.ts'
import { search } from './search.ts'
import type { Context } from './trials.ts'
import type { Exploration, ExploreOptions, Step, System } from './types.ts'

export { checkGuarantees } from '../guarantees/assert.ts'
export type { Guarantee } from '../guarantees/guarantees.ts'
export type { Exploration, ExploreOptions, Fault, Finding, OperationInput, Step, System } from './types.ts'

const NO_RUNNER: Context = { test: { title: 'explore' }, deadline: Number.POSITIVE_INFINITY }

/**
 * Plays generated operations and faults on real processes. It rejects with the shortest run that it can find to break
 * a guarantee. Under Vitest, take the fixture of this name.
 *
 * @example
 * await explore(system, { budget: 30_000 })
 */
export function explore(system: System, options: ExploreOptions = {}): Promise<Exploration> {
  return search(system, options, NO_RUNNER)
}

/**
 * Plays the steps that an exploration printed, and rejects if they break a guarantee.
 *
 * @example
 * await replay(system, [{ do: 'kill', on: 'bob' }, { do: 'send', on: 'alice', peer: 'bob', text: 'm2' }])
 */
export function replay(system: System, steps: readonly Step[]): Promise<void> {
  return replaySteps(system, steps, NO_RUNNER)
}
