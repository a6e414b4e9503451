import { memberNames } from '../../base/members.ts'
import type { FaultDefinition } from '../../faults/index.ts'
import { BUILT_IN_FAULTS, DEFAULT_FAULTS, defineOwnFault } from '../../faults/index.ts'
import { type Guarantee, readGuarantees, type Terms } from '../guarantees/terms.ts'
import type { Step, System } from './types.ts'
import { adaptToWorkers } from './workers.ts'

/** The explorer decides by itself when to call these, so they are not generated like `send`. */
const RESERVED_OPERATIONS = ['reply', 'roster']

/** The agents, helpers, faults and operations from which a system's steps are chosen. */
export class Plan {
  readonly system: System
  /** How long the troupe has to be silent before an awaited message counts as lost. */
  readonly timeout: number
  readonly terms: readonly Terms[]
  readonly guarantees: readonly Guarantee[]
  readonly agents: readonly string[]
  readonly helpers: readonly string[]
  /** The operations that take a peer and a text: all but `reply` and `roster`. */
  readonly operations: readonly string[]
  readonly canReply: boolean
  readonly canCollect: boolean
  /** The names of the faults that are generated. */
  readonly chosenFaults: readonly string[]
  /** Every fault that a step may name. */
  readonly faults: ReadonlyMap<string, FaultDefinition>
  /** The names of the steps that end a lasting fault. */
  readonly cures: readonly string[]
  /** Whether some run has read a roster, which shows that `messages.roster` fits the plugin. */
  hasReadRoster = false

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
    const own = faults.flatMap((fault) =>
      typeof fault === 'string' ? [] : [[fault.name, defineOwnFault(fault, system)] as const],
    )
    this.faults = new Map(
      [...Object.entries(BUILT_IN_FAULTS), ...own].map(([name, fault]) => [name, adaptToWorkers(name, fault, system)]),
    )
    this.cures = [...new Set([...this.faults.values()].flatMap(({ lasting }) => lasting?.cure ?? []))]
  }

  /** Whether the step is a fault or the cure of one, and not an operation. */
  isFault(step: Pick<Step, 'do'>): boolean {
    return this.faults.has(step.do) || this.cures.includes(step.do)
  }

  /** Whether the step kills, stops or restarts the process that it hits. */
  endsProcess(step: Step): boolean {
    return this.faults.get(step.do)?.leaves !== undefined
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
