import { type Gate, gate, repeat, text } from '../../../mock-llm/index.ts'
import { abortable, settlesWithin } from '../../base/deadline.ts'
import {
  describeBusy,
  hasCommand,
  syncLogs,
  type TroupeInternals,
  troupeInternals,
  waitUntilIdleOrBlocked,
} from '../../core/internal.ts'
import type { Agent, AgentOptions, Helper, Troupe } from '../../core/types.ts'
import type { History } from '../../messages/types.ts'
import { nextChange, observe } from '../guarantees/observe.ts'
import type { Step, System } from './types.ts'
import { DEFAULT_TIMEOUT_MS } from './validate.ts'

/** The agents and helpers of one run, and the faults on them. Only this class reaches into the troupe's internals. */
export class Participants {
  agents: Readonly<Record<string, Agent>> = {}
  /** The helpers that a fault was meant for, and whether it ever found one. */
  readonly #found = new Map<string, boolean>()
  readonly #internals: TroupeInternals
  readonly #troupe: Troupe
  readonly #system: System
  readonly #timeout: number
  readonly #helpers: ReadonlyMap<string, Helper>
  readonly #holds = new Map<string, Gate>()
  readonly #timesEnded = new Map<string, number>()

  constructor(troupe: Troupe, system: System) {
    this.#internals = troupeInternals(troupe) as TroupeInternals
    this.#troupe = troupe
    this.#system = system
    this.#timeout = system.timeout ?? DEFAULT_TIMEOUT_MS
    const helpers = Object.entries(system.helpers ?? {})
    this.#helpers = new Map(helpers.map(([name, command]) => [name, troupe.helper(name, command)]))
  }

  async start(): Promise<void> {
    const options = Object.entries(this.#system.agents).map(([name, given]): [string, AgentOptions] => [
      name,
      { ...given, allowUnusedSteps: true },
    ])
    this.agents = await this.#troupe.spawn(Object.fromEntries(options))
    for (const { name, llm } of Object.values(this.agents)) llm.add(repeat(() => this.#holds.get(name) ?? text('ok')))
    await this.#internals.wait(
      { headline: () => 'The setup of the system did not end', timeout: this.#timeout },
      (signal) => abortable(Promise.resolve(this.#system.setup?.(this.agents)), signal),
    )
  }

  /** Aborts when the run has failed or is over. */
  get signal(): AbortSignal {
    return this.#internals.signal
  }

  /** What has failed the run, such as a crash. */
  get failure(): Error | undefined {
    return this.#internals.failure?.error
  }

  fail(error: Error): void {
    this.#internals.fail(error)
  }

  refuseIfStrict(message: string): void {
    this.#internals.warnings.refuseIfStrict(message)
  }

  /** The text with `<home>` in place of the scratch home. */
  withoutHome(text: string): string {
    return this.#internals.describe(text, [])
  }

  observe(): Promise<History> {
    return observe(this.#internals)
  }

  nextChange(history: History, signal: AbortSignal): Promise<void> {
    return nextChange(this.#internals, history, AbortSignal.any([signal, this.signal]))
  }

  /** Waits for the hosts to report all that they have recorded. One that does not answer in time is passed over. */
  async sync(): Promise<void> {
    const syncing = syncLogs({ troupe: this.#internals }, this.signal)
    if (await settlesWithin(this.#timeout, syncing)) await syncing
  }

  /** Resolves when each agent is idle, or waits for a tool or a model. */
  async untilIdleOrBlocked(): Promise<void> {
    const spec = { headline: () => 'The agents never came to rest', evidence: () => [describeBusy(this.#internals)] }
    await this.#internals.wait({ ...spec, timeout: this.#timeout }, (signal) =>
      waitUntilIdleOrBlocked(this.#internals, signal),
    )
  }

  /** Grows whenever an agent's process is ended. */
  timesEnded(name: string): number {
    return this.#timesEnded.get(name) ?? 0
  }

  /** Resolves with whether there was a process for the fault. */
  async injectFault({ do: action, on }: Step): Promise<boolean> {
    const kind = action as keyof Omit<Helper, 'name'> | 'restart' | 'hold' | 'release'
    const helper = this.#helpers.get(on)
    if (helper) return this.#injectHelperFault(helper, kind as 'kill' | 'thaw')
    if (kind === 'hold' || kind === 'release') {
      this.#internals.timeline.emit(on, { type: 'fault', kind })
      this.#holds.get(on)?.release()
      if (kind === 'hold') this.#holds.set(on, gate(text('ok')))
      else this.#holds.delete(on)
      return true
    }
    if (kind !== 'freeze' && kind !== 'thaw') {
      this.#timesEnded.set(on, this.timesEnded(on) + 1)
      this.#holds.delete(on)
    }
    await this.agents[on]?.[kind]()
    return true
  }

  /** For each helper that a fault was meant for: whether a process has matched it, then or now. */
  async helpersSeen(): Promise<[helper: string, isSeen: boolean][]> {
    const strays = [...this.#found.values()].includes(false) ? await this.#troupe.strays() : []
    const isRunning = (name: string): boolean =>
      strays.some((each) => hasCommand(each, this.#system.helpers?.[name] as string | RegExp))
    return [...this.#found].map(([name, isFound]) => [name, isFound || isRunning(name)])
  }

  async #injectHelperFault(helper: Helper, kind: 'kill' | 'thaw'): Promise<boolean> {
    // Between a helper's death and the start of the next, there is none.
    const isInjected = await helper[kind]().then(
      () => true,
      () => false,
    )
    this.#found.set(helper.name, isInjected || this.#found.get(helper.name) === true)
    if (isInjected || kind !== 'thaw') return isInjected
    // The helper died while it was frozen. Without a recorded thaw, the guarantees would go on excusing every loss.
    this.#internals.timeline.emit(helper.name, { type: 'fault', kind, pids: [] })
    return true
  }
}
