import { withoutRunner } from './context.ts'
import { replaySteps } from './replay.ts'
import { search } from './search.ts'
import type { Exploration, ExploreOptions, Step, System } from './types.ts'

export type { Fault } from '../../faults/index.ts'
export { checkGuarantees } from '../guarantees/assert.ts'
export type { Guarantee } from '../guarantees/terms.ts'
export { huntProjects } from './seeds.ts'
export type {
  Exploration,
  ExploreOptions,
  Finding,
  KnownFinding,
  OperationInput,
  Step,
  System,
} from './types.ts'

/**
 * Plays generated operations and faults on real processes. It rejects with the shortest run that it can find to break
 * a guarantee. Under Vitest, take the fixture of this name.
 *
 * @example
 * await explore(system, { budget: 30_000 })
 */
export function explore(system: System, options: ExploreOptions = {}): Promise<Exploration> {
  return search(system, options, withoutRunner())
}

/**
 * Plays the steps that an exploration printed, and rejects if they break a guarantee.
 *
 * @example
 * await replay(system, [{ do: 'kill', on: 'bob' }, { do: 'send', on: 'alice', peer: 'bob', text: 'm2' }])
 */
export function replay(system: System, steps: readonly Step[]): Promise<void> {
  return replaySteps(system, steps, withoutRunner())
}
