import { FaultState } from './fault-state.ts'
import type { Plan } from './plan.ts'
import type { Step } from './types.ts'

/** Predicts from the steps alone which messages are waiting and which asks are open. No process runs. */
export class Traffic {
  readonly state: FaultState
  /** The asks that have had no reply, and whose agents and helpers have not been ended. */
  openAsks: Step[] = []
  /** Whether a message was sent during a fault that still holds up all messages. */
  hasStalledMessage = false
  /** The agents that were restarted while messages were waiting for them. */
  readonly restartedWithMail = new Set<string>()
  readonly #waiting = new Map<string, number>()

  constructor(plan: Plan) {
    this.state = new FaultState(plan)
  }

  apply(step: Step): void {
    const { state } = this
    const { on, peer = on } = step
    if (state.plan.operations.includes(step.do)) {
      if (state.isDisturbed(peer)) this.#waiting.set(peer, this.waitingFor(peer) + 1)
      if (step.do === 'ask' && !state.down.has(peer)) this.openAsks.push(step)
      this.hasStalledMessage ||= state.isStalled
    }
    const isClosed = (ask: Step): boolean =>
      ask.text === step.ask || (state.plan.endsProcess(step) && [ask.on, ask.peer, ...state.plan.helpers].includes(on))
    this.openAsks = this.openAsks.filter((ask) => !isClosed(ask))
    if (step.do === 'restart' && this.waitingFor(on) > 0) this.restartedWithMail.add(on)
    state.apply(step)
    if (!state.isDisturbed(on)) this.#waiting.delete(on)
    this.hasStalledMessage &&= state.isStalled
  }

  /** How many messages were sent to the agent since it was last up. */
  waitingFor(name: string): number {
    return this.#waiting.get(name) ?? 0
  }

  asksTo(name: string): Step[] {
    return this.openAsks.filter(({ peer }) => peer === name)
  }

  canAnswer(name: string): boolean {
    return !this.state.isStalled && !this.state.isDisturbed(name)
  }

  /** Whether a message was sent to the agent since it last collected its mail. */
  hasUncollectedMail(name: string): boolean {
    const last = this.state.earlier.findLast(
      (step) => step.peer === name || (step.do === 'collect' && step.on === name),
    )
    return last?.peer === name
  }

  /** Whether the step is a send that only the delay of its receiver's connection holds up. */
  isInFlight(step: Step | undefined, receiver: string): boolean {
    const { lasting, plan } = this.state
    const stalls = lasting.filter((other) => other.do === 'delay' || plan.helpers.includes(other.on))
    const isOnlyDelay = stalls.length === 1 && stalls[0]?.on === receiver
    return step?.do === 'send' && step.peer === receiver && isOnlyDelay && !this.state.isDisturbed(receiver)
  }
}
