// What the explorer has to know of a kind of fault. ../index.ts lists the built-in kinds.
import type { Rule } from '../../base/options.ts'
import type { Agent, AgentOptions, Helper, Intercept, Troupe } from '../../core/types.ts'

/** The fault cannot work on this system. That is a mistake in the test, and no bug of the plugin. */
export class CannotInject extends Error {}

/** What faults read of the explorer's `Step`. */
export interface Step {
  do: string
  on: string
  peer?: string
  helper?: string
  from?: string
  to?: string
  ms?: number
}

/** What faults read of the explorer's `System`. */
export interface System {
  agents: Readonly<Record<string, AgentOptions>>
  helpers?: Readonly<Record<string, string | RegExp>>
  files?: Readonly<Record<string, string | RegExp>>
  operations: { send?(input: { agent: Agent; peer: Agent; text: string; home: string }): unknown }
  timeout?: number
}

/** What the steps before a fault have done. */
export interface StepsSoFar {
  readonly earlier: readonly Step[]
  /** The steps whose fault still lasts. */
  readonly lasting: readonly Step[]
  /** Any message may be stuck. */
  readonly isStalled: boolean
  /** No fault is holding anything up. */
  readonly isCalm: boolean
  allows(step: Step): boolean
  stateOf(name: string): 'up' | 'down' | 'frozen' | 'held'
}

/** What a step's `on` names in a run: either `agent` or `helper` is set. */
export interface FaultTarget {
  troupe: Troupe
  system: System
  /** Every agent of the run. */
  agents: Readonly<Record<string, Agent>>
  agent?: Agent
  helper?: Helper
  /** Puts a `fault` event on the timeline, for a fault that no method of an agent or a helper records. */
  record(kind: string): void
  /** Holds the answers of the agent's model back, or lets them go. */
  setHeld(isHeld: boolean): void
}

export interface FaultDefinition {
  /** What a step's `on` may name. A fault that hits all at once is `on: 'machine'`. */
  on: 'agents' | 'helpers' | 'both' | 'machine'
  /** The rules for a step's further fields. Each is required. Declare them in `Step` too. */
  fields?(system: System): Record<string, Rule>
  /** Those fields, for each step on this agent or helper that may be generated. Default: one step, with none. */
  variants?(system: System, on: string): Partial<Step>[]
  /** Why it cannot hit this agent or helper, such as its host. No such step is generated, and a written one is refused. */
  refusal?(system: System, on: string): string | undefined
  /** Whether it can come now. Default: unless its agent is down. A lasting fault never comes twice without its cure. */
  allows?(state: StepsSoFar, step: Step): boolean
  /** How often it is generated, beside the other faults. Default 1. */
  weight?(state: StepsSoFar, step: Step): number
  /** Set if it ends the process: how it leaves an agent. A helper never counts as down. */
  leaves?: 'down' | 'up'
  /** Set if it lasts until the step `{ do: cure, on }`, or the end of the run. Kinds with one cure exclude each other. */
  lasting?: {
    cure: string
    /** Messages may be stuck while it lasts, so no step waits for them. */
    stalls?: boolean
    /** It goes on when the process ends. By default, that ends it without a call of `undo`. */
    outlivesProcess?: boolean
    /** `step` is the one that brought the fault about. */
    undo(target: FaultTarget, step: Step): Promise<unknown>
  }
  /** What the troupe has to intercept for it. */
  needs?: Intercept
  /** Resolves with `false` if there was nothing to hit. The step then counts as not played. */
  inject(target: FaultTarget, step: Step): Promise<unknown>
}
