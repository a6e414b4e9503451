import { memberNames } from '../../base/members.ts'
import type { FaultDefinition } from '../../faults/index.ts'
import { BUILT_IN_FAULTS, DEFAULT_FAULTS, defineOwnFault } from '../../faults/index.ts'
import { type Guarantee, readGuarantees, type Terms } from '../guarantees/terms.ts'
import type { Step, System } from './types.ts'

/** The explorer calls these by itself, so they are no steps of their own kind. */
const RESERVED_OPERATIONS = ['reply', 'roster']

/** The agents, helpers, faults and operations from which a system's steps are chosen. */
export class Plan {
  readonly system: System
  /** The silence after which what is awaited counts as lost. */
  readonly timeout: number
  readonly terms: readonly Terms[]
  readonly guarantees: readonly Guarantee[]
  readonly agents: readonly string[]
  readonly helpers: readonly string[]
  /** Those that take a peer and a text, and need no ask. */
  readonly operations: readonly string[]
  readonly canReply: boolean
  readonly canCollect: boolean
  /** The names of the faults that are generated. */
  readonly chosenFaults: readonly string[]
  /** Every fault that a step may name. */
  readonly faults: ReadonlyMap<string, FaultDefinition>
  /** The names of the steps that end a lasting fault. */
  readonly cures: readonly string[]

  constructor(system: System) {
    const { agents = {}, helpers = {}, operations = {} } = system
    const names = memberNames(operations).filter((name) => typeof operations[name] === 'function')
    const defaults = Object.entries(DEFAULT_FAULTS).filter(([, fault]) => !fault.refusal?.(system, ''))
    const { faults = defaults.map(([name]) => name) } = system
    this.system = system
    this.timeout = system.timeout ?? 10_000
    this.terms = readGuarantees(system.guarantees, system.messages)
    this.guarantees = this.terms.map(({ name }) => name)
    this.canCollect = system.collect !== undefined
    this.agents = Object.keys(agents)
    this.helpers = Object.keys(helpers)
    this.operations = names.filter((name) => !RESERVED_OPERATIONS.includes(name))
    this.canReply = names.includes('reply')
    this.chosenFaults = faults.map((fault) => (typeof fault === 'string' ? fault : fault.name))
    // An operation may have the name of a fault that the system does not ask for.
    const builtIn = Object.entries(BUILT_IN_FAULTS).filter(
      ([name, { lasting }]) =>
        name in DEFAULT_FAULTS ||
        this.chosenFaults.includes(name) ||
        !names.some((each) => each === name || each === lasting?.cure),
    )
    const own = faults.flatMap((fault) =>
      typeof fault === 'string' ? [] : [[fault.name, defineOwnFault(fault, system)] as const],
    )
    this.faults = new Map([...builtIn, ...own])
    this.cures = [...new Set([...this.faults.values()].flatMap(({ lasting }) => lasting?.cure ?? []))]
  }

  /** Whether the step is a fault or the cure of one, and not an operation. */
  isFault(step: Pick<Step, 'do'>): boolean {
    return this.faults.has(step.do) || this.cures.includes(step.do)
  }

  /** The agents and helpers that a step of this fault may name. */
  targetsOf({ on }: FaultDefinition): string[] {
    if (on === 'machine') return [on]
    return [...(on === 'helpers' ? [] : this.agents), ...(on === 'agents' ? [] : this.helpers)]
  }

  /** Each step of this fault that may be generated. */
  stepsOf(name: string): Step[] {
    const fault = this.faults.get(name) as FaultDefinition
    return this.targetsOf(fault)
      .filter((on) => !fault.refusal?.(this.system, on))
      .flatMap((on) => (fault.variants?.(this.system, on) ?? [{}]).map((fields) => ({ do: name, on, ...fields })))
  }
}
