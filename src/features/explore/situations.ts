// The situations in which plugins go wrong. A run is steered towards those that it has not reached, and reports them.

import { DEFAULT_FAULTS } from '../../faults/index.ts'
import { FaultState } from './fault-state.ts'
import type { Plan } from './plan.ts'
import type { Step } from './types.ts'

/** A name, whether the system has the steps for it, and whether this step reaches it. */
type Situation = [name: string, isPossible: boolean, isReachedBy: (step: Step) => boolean]

/** Follows a sequence of steps, without a process being run. */
export class Situations {
  readonly state: FaultState
  readonly reached = new Set<string>()
  readonly #all: Situation[]
  /** The messages that were sent to each agent since it was last up. */
  readonly #waiting = new Map<string, number>()
  /** The agents that have come back to mail. */
  readonly #returned = new Set<string>()
  #openAsks: Step[] = []
  #hasStalledMessage = false

  constructor(plan: Plan) {
    this.state = new FaultState(plan)
    this.#all = [...this.#ofMessages(plan), ...this.#ofEnds(plan), ...this.#ofOtherFaults(plan)].filter(
      ([, isPossible]) => isPossible,
    )
  }

  get names(): string[] {
    return this.#all.map(([name]) => name)
  }

  /** Whether the step reaches a situation for the first time, or is the way to one. */
  isNew(step: Step): boolean {
    const goal = this.#goalOf(step)
    return this.#all.some(([name, , isReachedBy]) => !this.reached.has(name) && (goal?.test(name) || isReachedBy(step)))
  }

  apply(step: Step): void {
    const { state } = this
    const { on, peer = on } = step
    for (const [name, , isReachedBy] of this.#all) if (isReachedBy(step)) this.reached.add(name)
    if (state.plan.operations.includes(step.do)) {
      if (state.isDisturbed(peer)) this.#waiting.set(peer, this.#mailFor(peer) + 1)
      if (step.do === 'ask' && !state.down.has(peer)) this.#openAsks.push(step)
      this.#hasStalledMessage ||= state.isStalled
    }
    const isOver = (ask: Step): boolean =>
      ask.text === step.ask || (this.#ends(step) && [ask.on, ask.peer, ...state.plan.helpers].includes(on))
    this.#openAsks = this.#openAsks.filter((ask) => !isOver(ask))
    if (step.do === 'restart' && this.#mailFor(on) > 0) this.#returned.add(on)
    state.apply(step)
    if (!state.isDisturbed(on)) this.#waiting.delete(on)
    this.#hasStalledMessage &&= state.isStalled
  }

  #ofMessages(plan: Plan): Situation[] {
    const { state } = this
    const isSend = (step: Step): boolean => step.do !== 'ask' && plan.operations.includes(step.do)
    const isAsk = (step: Step): boolean => step.do === 'ask'
    const peerIs = (step: Step, wanted: string): boolean => state.stateOf(step.peer as string) === wanted
    const mail = (step: Step): number =>
      isSend(step) && peerIs(step, 'down') ? this.#mailFor(step.peer as string) : -1
    const hasMail = (name: string): boolean =>
      state.earlier.findLast((step) => step.peer === name || (step.do === 'collect' && step.on === name))?.peer === name
    const [sends, asks] = [plan.operations.some((name) => name !== 'ask'), plan.operations.includes('ask')]
    const [hold, freeze, down] = [canHit(plan, ['hold']), canHit(plan, ['freeze']), canHit(plan, ['kill', 'stop'])]
    return [
      ['a send to a busy peer', sends && hold, (step) => isSend(step) && peerIs(step, 'held')],
      [
        'a second send to a busy peer',
        sends && hold,
        (step) => isSend(step) && peerIs(step, 'held') && this.#mailFor(step.peer as string) > 0,
      ],
      ['a send to a frozen peer', sends && freeze, (step) => isSend(step) && peerIs(step, 'frozen')],
      ['a send to a dead peer', sends && down, (step) => mail(step) >= 0],
      ['a second send to a dead peer', sends && down, (step) => mail(step) > 0],
      [
        'mail for two dead peers',
        sends && down && plan.agents.length > 2,
        (step) => mail(step) >= 0 && [...state.down].some((name) => name !== step.peer && this.#mailFor(name) > 0),
      ],
      [
        'a send behind a frozen helper',
        sends && canHit(plan, ['freeze'], plan.helpers),
        (step) => isSend(step) && plan.helpers.some((name) => state.frozen.has(name)),
      ],
      ['an ask to a busy peer', asks && hold, (step) => isAsk(step) && peerIs(step, 'held')],
      ['an ask to a dead peer', asks && down, (step) => isAsk(step) && peerIs(step, 'down')],
      [
        'two open asks between two agents',
        asks,
        (step) => isAsk(step) && this.#openAsks.some(({ on, peer }) => on === step.on && peer === step.peer),
      ],
      [
        'a reply to the newer of two open asks',
        asks && plan.canReply,
        (step) =>
          step.do === 'reply' &&
          this.#canAnswer(step.on) &&
          this.#asksTo(step.on).findIndex(({ text }) => text === step.ask) > 0,
      ],
      ['a collection of waiting mail', plan.canCollect, (step) => step.do === 'collect' && hasMail(step.on)],
    ]
  }

  #ofEnds(plan: Plan): Situation[] {
    const { state } = this
    const endsAgent = (step: Step): boolean =>
      this.#ends(step) && plan.agents.includes(step.on) && !state.down.has(step.on)
    const endsHelper = (step: Step): boolean => this.#ends(step) && plan.helpers.includes(step.on)
    const [end, down] = [canHit(plan, ['kill', 'stop', 'restart']), canHit(plan, ['kill', 'stop'])]
    const [asks, helperEnd] = [plan.operations.includes('ask'), canHit(plan, ['kill'], plan.helpers)]
    const isAsked = (name: string, role: 'on' | 'peer'): boolean => this.#openAsks.some((ask) => ask[role] === name)
    return [
      ['the end of a peer during an ask', asks && end, (step) => endsAgent(step) && isAsked(step.on, 'peer')],
      ['the end of an asker during its ask', asks && end, (step) => endsAgent(step) && isAsked(step.on, 'on')],
      [
        'the end of a busy agent with mail waiting',
        end && canHit(plan, ['hold']),
        // The first message starts the turn that is held, so only the second waits.
        (step) => endsAgent(step) && state.held.has(step.on) && this.#mailFor(step.on) > 1,
      ],
      [
        'the end of a frozen agent with mail waiting',
        end && canHit(plan, ['freeze']),
        (step) => endsAgent(step) && state.frozen.has(step.on) && this.#mailFor(step.on) > 0,
      ],
      ['the end of an agent that came back to mail', down, (step) => endsAgent(step) && this.#returned.has(step.on)],
      ['the end of a helper during an ask', asks && helperEnd, (step) => endsHelper(step) && this.#openAsks.length > 0],
      [
        'the end of a helper with mail for a dead peer',
        down && helperEnd,
        (step) => endsHelper(step) && [...state.down].some((name) => this.#mailFor(name) > 0),
      ],
      [
        'the end of a helper with a message unread',
        helperEnd && canHit(plan, ['freeze'], plan.helpers),
        (step) => endsHelper(step) && this.#hasStalledMessage,
      ],
    ]
  }

  #ofOtherFaults(plan: Plan): Situation[] {
    const { state } = this
    const others = plan.chosenFaults.filter((name) => !(name in DEFAULT_FAULTS))
    const isDelayed = (name?: string): boolean => state.lasting.some((step) => step.do === 'delay' && step.on === name)
    const inFlight: Situation[] = [
      [
        'a send to a peer behind a delay',
        others.includes('delay') && plan.operations.includes('send'),
        (step) => step.do === 'send' && isDelayed(step.peer) && !state.down.has(step.peer as string),
      ],
      [
        'a cut with a message on its way',
        others.includes('delay') && others.includes('cut'),
        (step) => step.do === 'cut' && this.#isInFlight(state.earlier.at(-1), step.on),
      ],
    ]
    const ofEach = others.flatMap((name): Situation[] => {
      const lasts = plan.faults.get(name)?.lasting !== undefined
      const hasCome = (): boolean => (lasts ? state.lasting : state.earlier.slice(-1)).some((step) => step.do === name)
      return [
        [`the fault ${name}`, true, (step) => step.do === name],
        [
          `a message ${lasts ? 'during' : 'right after'} ${name}`,
          true,
          (step) => plan.operations.includes(step.do) && hasCome(),
        ],
      ]
    })
    return [...ofEach, ...inFlight]
  }

  #ends(step: Step): boolean {
    return this.state.plan.faults.get(step.do)?.leaves !== undefined
  }

  /** The situations that this step does not reach by itself, but prepares. */
  #goalOf(step: Step): RegExp | undefined {
    const { state } = this
    const { on, peer = on } = step
    if (step.do === 'ask') return this.#canAnswer(peer) && this.#asksTo(peer).length < 2 ? /newer of two/ : undefined
    if (this.#isInFlight(step, peer) || (step.do === 'delay' && this.#canAnswer(on))) return /on its way/
    if (state.lasting.some((other) => other.do === step.do)) return undefined
    if (step.do === 'freeze') return state.plan.helpers.includes(on) ? /frozen helper|unread/ : /frozen (peer|agent)/
    return step.do === 'hold' ? /busy/ : undefined
  }

  /** Whether the step is a send that nothing holds up but the delay of its receiver's connection. */
  #isInFlight(step: Step | undefined, receiver: string): boolean {
    const { lasting, plan } = this.state
    const stalls = lasting.filter((other) => other.do === 'delay' || plan.helpers.includes(other.on))
    const isOnlyDelay = stalls.length === 1 && stalls[0]?.on === receiver
    return step?.do === 'send' && step.peer === receiver && isOnlyDelay && !this.state.isDisturbed(receiver)
  }

  #canAnswer(name: string): boolean {
    return !this.state.isStalled && !this.state.isDisturbed(name)
  }

  #asksTo(name: string): Step[] {
    return this.#openAsks.filter(({ peer }) => peer === name)
  }

  #mailFor(name: string): number {
    return this.#waiting.get(name) ?? 0
  }
}

/** How many of these runs reached each situation that the system has the steps for. */
export function countSituations(plan: Plan, runs: readonly (readonly Step[])[]): Record<string, number> {
  const reached = runs.map((steps) => {
    const situations = new Situations(plan)
    for (const step of steps) situations.apply(step)
    return situations.reached
  })
  const count = (name: string): number => reached.filter((names) => names.has(name)).length
  return Object.fromEntries(new Situations(plan).names.map((name) => [name, count(name)]))
}

function canHit(plan: Plan, faults: readonly string[], targets = plan.agents): boolean {
  return targets.length > 0 && faults.some((name) => plan.chosenFaults.includes(name))
}
