import { now } from '../../base/clock.ts'
import { settlesWithin } from '../../base/deadline.ts'
import { quote } from '../../base/format.ts'
import type { Agent } from '../../core/types.ts'
import { canReach } from '../../messages/history.ts'
import type { Arrival, History, Message } from '../../messages/types.ts'
import { FaultState } from './fault-state.ts'
import type { Participants } from './participants.ts'
import type { Plan } from './plan.ts'
import type { Step, System } from './types.ts'

// After this much silence the next step is played anyway. That changes the interleaving, and never the verdict.
const STEP_SILENCE_MS = 1000
// A plugin with a heartbeat or a loop never falls silent. No wait lasts longer than this many times its silence limit.
const MAX_WAIT_FACTOR = 10

/** Plays the steps of one run. An operation that blocks is left running. */
export class Player {
  readonly participants: Participants
  readonly faultState: FaultState
  /** The operations that have not returned. */
  readonly running = new Map<Step, Promise<void>>()
  /** The text of the last reply to each ask, by the ask's key. */
  readonly answered = new Map<string, string | undefined>()
  readonly #system: System
  /** The operations and messages whose wait has run out once. Later steps do not wait for them again. */
  readonly #late = new Set<unknown>()
  /** For each ask, how often its peer had been ended when the ask was made. */
  readonly #peerEndsAtAsk = new Map<Step, number>()

  constructor(participants: Participants, plan: Plan) {
    this.participants = participants
    this.#system = plan.system
    this.faultState = new FaultState(plan)
  }

  /** Resolves with whether the step could be played. */
  async play(step: Step): Promise<boolean> {
    if (!this.faultState.allows(step)) return false
    const cured = this.faultState.curedBy(step)
    if (step.do === 'reply') {
      const { messages } = await this.participants.observe()
      const ask = messages.find(({ kind, key }) => kind === 'ask' && key === step.ask)
      if (!ask || !this.reply(ask, step)) return false
    } else if (this.#isCollect(step)) {
      if (!this.collect(step)) return false
    } else if (!this.faultState.plan.isFault(step)) this.#start(step)
    else if (cured) await this.participants.undoFault(cured)
    else if (!(await this.participants.injectFault(step))) return false
    this.faultState.apply(step)
    if (step.rush) return true
    const isHelper = !(step.on in this.participants.agents)
    if (step.do === 'restart' || (isHelper && !this.faultState.isStalled)) this.readRosters()
    await this.#awaitEffects()
    return true
  }

  /** Returns whether the ask has arrived, so that it can be answered. */
  reply(ask: Message, step: Step): boolean {
    const question = ask.arrivals.findLast(({ agent }) => agent === step.on)
    if (!question) return false
    this.answered.set(ask.key, step.text)
    this.#start(step, question)
    return true
  }

  /** Returns whether it was started. Two at once for one agent could both fetch the same mail. */
  collect(step: Step): boolean {
    if ([...this.running.keys()].some((other) => other.do === 'collect' && other.on === step.on)) return false
    this.#start(step)
    return true
  }

  /** Whether an ask is still open after its peer's process ended and its wait ran out. Each ask counts once. */
  hasOrphanedAsk(): boolean {
    const orphans = [...this.running.keys()].filter((step) => this.#isOrphanedAsk(step) && this.#late.has(step))
    for (const step of orphans) this.#peerEndsAtAsk.delete(step)
    return orphans.length > 0
  }

  /** Has each of these agents that can do so read the roster. */
  readRosters(agents = this.faultState.plan.agents): void {
    if (!this.#system.operations.roster) return
    for (const on of agents) if (this.faultState.canAct(on)) this.#start({ do: 'roster', on })
  }

  /** Resolves with the history when no operation of this name is running, and throws if one never returns. */
  async untilReturned(action: string, silenceLimit: number): Promise<History> {
    const running = (): Step[] => [...this.running.keys()].filter((step) => step.do === action)
    await this.until(
      () => running().length === 0,
      () => silenceLimit,
    )
    throwIfStuck(running())
    return this.participants.observe()
  }

  /** Resolves with the history once `isDone` holds, or once the troupe has been silent for `limitAt` milliseconds. */
  async until(isDone: (history: History) => boolean, limitAt: (history: History) => number): Promise<History> {
    const started = now()
    for (;;) {
      const running = [...this.running.values()]
      const history = await this.participants.observe()
      this.participants.signal.throwIfAborted()
      if (isDone(history)) return history
      const silenceLimit = limitAt(history)
      if (now() - started > MAX_WAIT_FACTOR * silenceLimit) return history
      const over = new AbortController()
      const change = this.participants.nextChange(history, over.signal)
      const hasChanged = await settlesWithin(silenceLimit, Promise.race([change, ...running, ...this.running.values()]))
      over.abort()
      if (!hasChanged) return history
    }
  }

  #start(step: Step, question?: Arrival): void {
    const { agents } = this.participants
    const timesEnded = this.participants.timesEnded(step.on)
    const input = {
      agent: agents[step.on] as Agent,
      peer: agents[step.peer as string] as Agent,
      text: step.text as string,
      home: this.participants.home,
    }
    const run = async (): Promise<unknown> =>
      this.#isCollect(step) ? this.#system.collect?.(input) : this.#system.operations[step.do]?.({ ...input, question })
    const ended = run()
      .catch((cause: unknown) => {
        if (this.participants.timesEnded(step.on) !== timesEnded) return
        this.participants.fail(new Error(`${nameOfStep(step)} threw: ${(cause as Error)?.message ?? cause}`, { cause }))
      })
      .then(() => void this.running.delete(step))
    this.running.set(step, ended)
    if (step.do === 'ask') this.#peerEndsAtAsk.set(step, this.participants.timesEnded(step.peer as string))
  }

  #isCollect(step: Step): boolean {
    return step.do === 'collect' && this.faultState.plan.canCollect
  }

  #isOrphanedAsk(step: Step): boolean {
    return (
      this.#peerEndsAtAsk.has(step) &&
      this.#peerEndsAtAsk.get(step) !== this.participants.timesEnded(step.peer as string)
    )
  }

  async #awaitEffects(): Promise<void> {
    const last = await this.until(
      (history) => this.#awaited(history).length === 0,
      () => STEP_SILENCE_MS,
    )
    for (const late of this.#awaited(last)) this.#late.add(late)
    // An operation that blocks should have reached its host before the next step is played.
    await this.participants.sync()
  }

  /** The operations and messages to wait for before the next step: those that no fault is holding up. */
  #awaited(history: History): unknown[] {
    const { faultState } = this
    if (faultState.isStalled) return []
    const { canCollect } = faultState.plan
    const isOpenAsk = ({ do: action, text, peer }: Step): boolean => {
      const hasArrived = history.messages.some(({ key, arrivals }) => key === text && arrivals.length > 0)
      const isBlocked =
        hasArrived || canCollect || faultState.frozen.has(peer as string) || faultState.held.has(peer as string)
      return action === 'ask' && isBlocked && !this.answered.has(text as string)
    }
    const operations = [...this.running.keys()].filter(
      (step) => faultState.canAct(step.on) && (!isOpenAsk(step) || this.#isOrphanedAsk(step)),
    )
    const mail = history.messages
      .filter(({ kind, outcome }) => !canCollect && kind === 'send' && outcome === 'lost')
      .filter((message) => message.receivers.every((to) => canReach(history, to) && !faultState.held.has(to)))
    return [...operations, ...mail.map(({ call }) => call.seq)].filter((each) => !this.#late.has(each))
  }
}

export function throwIfStuck([stuck]: readonly Step[]): void {
  if (stuck) throw new Error(`${nameOfStep(stuck)} never returned, although nothing was frozen or held.`)
}

function nameOfStep({ do: action, on, text }: Step): string {
  return `${on}'s operation ${action}${text === undefined ? '' : ` with ${quote(text)}`}`
}
