import type { Agent } from '../driver/types.ts'
import { quote } from '../events/format.ts'
import { now } from '../events/timeline.ts'
import { type Arrival, canReach, type History, type Message, receiversOf } from '../invariants/history.ts'
import { nextChange, observe } from '../invariants/observe.ts'
import { settlesWithin } from '../process/deadline.ts'
import type { Cast } from './cast.ts'
import { DEFAULT_TIMEOUT_MS } from './plan.ts'
import type { Step, System } from './types.ts'
import { FAULT_STEPS, World } from './world.ts'

// After this much silence the next step is played anyway. That changes the interleaving, and never the verdict.
const STEP_PATIENCE_MS = 1000
// A plugin may never fall silent, with a heartbeat or in a loop. No wait is longer than this many silences.
const MOST_SILENCES = 10

/** Plays steps on a cast. An operation that blocks is left running. */
export class Player {
  readonly cast: Cast
  readonly world: World
  /** The operations that have not returned. */
  readonly running = new Map<Step, Promise<void>>()
  /** The text of the last reply to each ask, by the ask's key. */
  readonly answered = new Map<string, string | undefined>()
  readonly #system: System
  /** What has been waited for in vain. */
  readonly #late = new Set<unknown>()
  /** For each ask, the life of its peer that it was put to. */
  readonly #askedIn = new Map<Step, number>()

  constructor(cast: Cast, system: System) {
    this.cast = cast
    this.#system = system
    this.world = new World(Object.keys(system.helpers ?? {}))
  }

  /** Resolves with whether the step could be played. */
  async play(step: Step): Promise<boolean> {
    if (!this.world.allows(step)) return false
    if (step.do === 'reply') {
      const { messages } = await observe(this.cast.subject)
      const ask = messages.find(({ kind, key }) => kind === 'ask' && key === step.ask)
      if (!ask || !this.reply(ask, step)) return false
    } else if (!FAULT_STEPS.includes(step.do)) this.#start(step)
    else if (!(await this.cast.strike(step))) return false
    this.world.apply(step)
    if (step.rush) return true
    const isHelper = !(step.on in this.cast.agents)
    if (step.do === 'restart' || (isHelper && step.do !== 'freeze')) this.readRosters()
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

  /** Whether an ask has outlived its peer's process, and been waited for in vain. It tells of each ask once. */
  hasOrphan(): boolean {
    const orphans = [...this.running.keys()].filter((step) => this.#isOrphan(step) && this.#late.has(step))
    for (const step of orphans) this.#askedIn.delete(step)
    return orphans.length > 0
  }

  /** Has each agent that can do so read the roster. */
  readRosters(): void {
    if (!this.#system.operations.roster) return
    for (const on of Object.keys(this.cast.agents)) if (this.world.canAct(on)) this.#start({ do: 'roster', on })
  }

  /** Resolves with the history in which `isDone` holds, or with the last one after `patience` without a change. */
  async until(isDone: (history: History) => boolean, patience: number): Promise<History> {
    const { subject } = this.cast
    const deadline = now() + MOST_SILENCES * patience
    for (;;) {
      const running = [...this.running.values()]
      const history = await observe(subject)
      subject.stage.signal.throwIfAborted()
      if (isDone(history) || now() > deadline) return history
      const over = new AbortController()
      const change = nextChange(subject, history, AbortSignal.any([over.signal, subject.stage.signal]))
      const hasChanged = await settlesWithin(patience, Promise.race([change, ...running, ...this.running.values()]))
      over.abort()
      if (!hasChanged) return history
    }
  }

  /** Hears what the hosts have yet to report. One that is stuck is left for the verdict to name. */
  async sync(): Promise<void> {
    const { subject } = this.cast
    const syncing = subject.sync(subject.stage.signal)
    if (await settlesWithin(this.#system.timeout ?? DEFAULT_TIMEOUT_MS, syncing)) await syncing
  }

  #start(step: Step, question?: Arrival): void {
    const { agents, subject } = this.cast
    const life = this.cast.lifeOf(step.on)
    const input = {
      agent: agents[step.on] as Agent,
      peer: agents[step.peer as string] as Agent,
      text: step.text as string,
    }
    const run = async (): Promise<unknown> => this.#system.operations[step.do]?.({ ...input, question })
    const ended = run()
      .catch((cause: unknown) => {
        if (this.cast.lifeOf(step.on) !== life) return
        subject.stage.fail(new Error(`${nameOfStep(step)} threw: ${(cause as Error)?.message ?? cause}`, { cause }))
      })
      .then(() => void this.running.delete(step))
    this.running.set(step, ended)
    if (step.do === 'ask') this.#askedIn.set(step, this.cast.lifeOf(step.peer as string))
  }

  #isOrphan(step: Step): boolean {
    return this.#askedIn.has(step) && this.#askedIn.get(step) !== this.cast.lifeOf(step.peer as string)
  }

  async #awaitEffects(): Promise<void> {
    const last = await this.until((history) => this.#awaited(history).length === 0, STEP_PATIENCE_MS)
    for (const late of this.#awaited(last)) this.#late.add(late)
    // What is blocked has at least been handed to its host.
    await this.sync()
  }

  /** The operations and messages that nothing is known to hold up. */
  #awaited(history: History): unknown[] {
    const { world } = this
    if (world.hasFrozenHelper) return []
    const isOpenAsk = ({ do: action, text, peer }: Step): boolean => {
      const hasArrived = history.messages.some(({ key, arrivals }) => key === text && arrivals.length > 0)
      const isBlocked = hasArrived || world.frozen.has(peer as string) || world.held.has(peer as string)
      return action === 'ask' && isBlocked && !this.answered.has(text as string)
    }
    const operations = [...this.running.keys()].filter(
      (step) => world.canAct(step.on) && (!isOpenAsk(step) || this.#isOrphan(step)),
    )
    const mail = history.messages
      .filter(({ kind, outcome, arrivals }) => kind === 'send' && outcome === 'acknowledged' && arrivals.length === 0)
      .filter((message) => receiversOf(history, message).every((to) => canReach(history, to) && !world.held.has(to)))
    return [...operations, ...mail.map(({ call }) => call)].filter((each) => !this.#late.has(each))
  }
}

export function needNone([stuck]: readonly Step[]): void {
  if (stuck) throw new Error(`${nameOfStep(stuck)} never returned, although nothing was frozen or held.`)
}

function nameOfStep({ do: action, on, text }: Step): string {
  return `${on}'s operation ${action}${text === undefined ? '' : ` with ${quote(text)}`}`
}
