import { formatValue } from '../../base/format.ts'
import type { FaultDefinition } from '../../faults/index.ts'
import type { Plan } from './plan.ts'
import type { Participant, Step } from './types.ts'

/** Tracks from the steps alone which agents and helpers are down, frozen or held. No process runs. */
export class FaultState {
  readonly plan: Plan
  readonly down = new Set<string>()
  /** The steps whose fault still lasts. */
  lasting: Step[] = []
  /** Asks that may be waiting for a reply. */
  asks: Step[] = []
  readonly earlier: Step[] = []

  constructor(plan: Plan) {
    this.plan = plan
  }

  get frozen(): ReadonlySet<string> {
    return this.#under('freeze')
  }

  get held(): ReadonlySet<string> {
    return this.#under('hold')
  }

  /** The faults that still last, and for each agent that is down the step that ended it. */
  get inEffect(): Step[] {
    const endOf = (name: string): Step[] =>
      this.earlier.filter((step) => step.on === name && this.plan.endsProcess(step)).slice(-1)
    return [...this.lasting, ...[...this.down].flatMap(endOf)]
  }

  /** Whether a fault may be holding up all messages, as a frozen helper does. */
  get isStalled(): boolean {
    return this.lasting.some(
      (step) => this.#lastingOf(step)?.stalls || (step.do === 'freeze' && this.plan.helpers.includes(step.on)),
    )
  }

  /** Whether no fault is holding up an agent or a message. */
  get isCalm(): boolean {
    return !this.isStalled && this.frozen.size + this.held.size === 0
  }

  stateOf(name: string): Participant['state'] {
    if (this.down.has(name)) return 'down'
    return this.frozen.has(name) ? 'frozen' : this.held.has(name) ? 'held' : 'up'
  }

  canAct(name: string): boolean {
    return !this.down.has(name) && !this.frozen.has(name)
  }

  /** Whether the agent is down, frozen or held. */
  isDisturbed(name: string): boolean {
    return this.stateOf(name) !== 'up'
  }

  /** The step that ends this lasting fault. */
  cureOf(step: Step): Step {
    return { do: this.#lastingOf(step)?.cure as string, on: step.on }
  }

  /** The lasting fault that this step would end. */
  curedBy(cure: Pick<Step, 'do' | 'on'>): Step | undefined {
    return this.lasting.find((step) => step.on === cure.on && this.#lastingOf(step)?.cure === cure.do)
  }

  allows(step: Step): boolean {
    return this.isPossible(step) && this.#meetsPrecondition(step)
  }

  /** As `allows`, but without the system's preconditions. */
  isPossible(step: Step): boolean {
    const fault = this.plan.faults.get(step.do)
    if (fault?.lasting && this.curedBy(this.cureOf(step))) return false
    if (fault) return fault.allows?.(this, step) ?? !this.down.has(step.on)
    if (this.plan.cures.includes(step.do)) return this.curedBy(step) !== undefined
    if (step.do === 'reply' && !this.asks.some(({ text }) => text === step.ask)) return false
    return this.canAct(step.on)
  }

  apply(step: Step): void {
    const { do: action, on } = step
    const { leaves, lasting } = this.plan.faults.get(action) ?? {}
    const cured = this.curedBy(step)
    const endsWithProcess = (other: Step): boolean => other.on === on && !this.#lastingOf(other)?.outlivesProcess
    this.lasting = this.lasting.filter((other) => other !== cured && !(leaves && endsWithProcess(other)))
    if (lasting) this.lasting.push(step)
    // A helper never counts as down, because the plugin starts the next one by itself.
    if (leaves && !this.plan.helpers.includes(on)) this.down[leaves === 'up' ? 'delete' : 'add'](on)
    if (action === 'ask' && !this.down.has(step.peer as string)) this.asks.push(step)
    if (action === 'reply') this.asks = this.asks.filter(({ text }) => text !== step.ask)
    this.earlier.push(step)
  }

  #meetsPrecondition({ do: action, on, peer }: Step): boolean {
    const { preconditions = {} } = this.plan.system
    if (!Object.hasOwn(preconditions, action)) return true
    const describe = (name: string): Participant => ({ name, state: this.stateOf(name) })
    const isMet = preconditions[action]?.({ agent: describe(on), peer: describe(peer ?? on), earlier: this.earlier })
    if (typeof isMet === 'boolean') return isMet
    throw new TypeError(`The precondition of '${action}' has to return true or false, got ${formatValue(isMet)}.`)
  }

  #lastingOf(step: Step): FaultDefinition['lasting'] {
    return this.plan.faults.get(step.do)?.lasting
  }

  #under(kind: string): Set<string> {
    return new Set(this.lasting.filter((step) => step.do === kind).map(({ on }) => on))
  }
}

/** Leaves out the steps that cannot follow those before them, such as a thaw without its freeze. */
export function possibleSteps(steps: readonly Step[], plan: Plan): Step[] {
  const faultState = new FaultState(plan)
  return steps.filter((step) => {
    if (!faultState.allows(step)) return false
    faultState.apply(step)
    return true
  })
}
