import { type Gate, gate, repeat, text } from '../../../mock-llm/index.ts'
import { now } from '../../base/clock.ts'
import { abortable, settlesWithin } from '../../base/deadline.ts'
import { describeBusy, syncLogs, waitUntilIdleOrBlocked } from '../../core/idle.ts'
import { type TroupeInternals, troupeInternals } from '../../core/internals.ts'
import type { Agent, AgentOptions, Helper, Troupe } from '../../core/types.ts'
import { CannotInject, type FaultDefinition, type FaultTarget, findHelper } from '../../faults/index.ts'
import type { History } from '../../messages/types.ts'
import { nextChange, observe } from '../guarantees/observe.ts'
import { DescriptionError } from './description-error.ts'
import type { Plan } from './plan.ts'
import type { Step, System } from './types.ts'

/** The agents and helpers of one run, and the faults on them. Only this class reaches into the troupe's internals. */
export class Participants {
  agents: Readonly<Record<string, Agent>> = {}
  /** The helpers that a fault was meant for, and whether it ever found one. */
  readonly #found = new Map<string, boolean>()
  readonly #internals: TroupeInternals
  readonly #troupe: Troupe
  readonly #plan: Plan
  readonly #system: System
  readonly #timeout: number
  readonly #helpers: ReadonlyMap<string, Helper>
  readonly #holds = new Map<string, Gate>()
  readonly #timesEnded = new Map<string, number>()

  constructor(troupe: Troupe, plan: Plan) {
    const { system } = plan
    this.#plan = plan
    this.#internals = troupeInternals(troupe) as TroupeInternals
    this.#troupe = troupe
    this.#system = system
    this.#timeout = plan.timeout
    const helpers = Object.entries(system.helpers ?? {})
    this.#helpers = new Map(helpers.map(([name, command]) => [name, troupe.helper(name, command)]))
  }

  /** On the clock of the records. */
  get elapsed(): number {
    return now() - this.#internals.timeline.started
  }

  get home(): string {
    return this.#troupe.home
  }

  async start(steps: readonly Step[]): Promise<void> {
    const faults = [...this.#plan.chosenFaults, ...steps.map((step) => step.do)]
    const intercepts = faults.flatMap((name) => this.#plan.faults.get(name)?.needs ?? [])
    if (intercepts.length > 0) this.#troupe.intercept(...intercepts)
    const options = Object.entries(this.#system.agents).map(([name, given]): [string, AgentOptions] => [
      name,
      { ...given, allowUnusedSteps: true },
    ])
    this.agents = await this.#troupe.spawn(Object.fromEntries(options))
    for (const { name, llm } of Object.values(this.agents)) llm.add(repeat(() => this.#holds.get(name) ?? text('ok')))
    await this.#internals.wait(
      { headline: () => 'The setup of the system did not end', timeout: this.#timeout },
      (signal) => abortable(Promise.resolve(this.#system.setup?.(this.agents, { home: this.home })), signal),
    )
    // The setup has asked for the workers, which may have yet to be launched and to boot.
    if (options.some(([, { spawnedBy }]) => spawnedBy)) await this.untilIdleOrBlocked()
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

  /** The text with `<home>` in place of the scratch home, and without secrets. */
  withoutHome(text: string): string {
    return this.withoutSecrets(this.#internals.describe(text, []))
  }

  withoutSecrets(text: string): string {
    return this.#internals.redactor.withoutSecrets(text)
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
    await this.#internals.wait({ ...spec, timeout: this.#timeout, pausesForBoots: true }, (signal) =>
      waitUntilIdleOrBlocked(this.#internals, signal),
    )
  }

  /** Grows whenever an agent's process is ended. */
  timesEnded(name: string): number {
    return this.#timesEnded.get(name) ?? 0
  }

  /** Resolves with whether there was something for the fault to hit. */
  async injectFault(step: Step): Promise<boolean> {
    const { on } = step
    const fault = this.#plan.faults.get(step.do) as FaultDefinition
    const isHelper = this.#helpers.has(on)
    if (fault.leaves && !isHelper) {
      this.#timesEnded.set(on, this.timesEnded(on) + 1)
      this.#holds.delete(on)
    }
    const outcome = await fault.inject(this.#target(on), step).catch((error) => {
      throw error instanceof CannotInject ? new DescriptionError(error.message, { cause: error.cause }) : error
    })
    const isInjected = outcome !== false
    // Only a fault that needs a running process shows that the helper's command is right.
    const needsProcess = fault.leaves !== undefined || step.do === 'freeze'
    if (isHelper) this.#found.set(on, (isInjected && needsProcess) || this.#found.get(on) === true)
    return isInjected
  }

  /** Ends the lasting fault that this step brought about. */
  async undoFault(step: Step): Promise<void> {
    await this.#plan.faults.get(step.do)?.lasting?.undo(this.#target(step.on), step)
  }

  /** For each helper that a fault was meant for: whether a process has matched it, then or now. */
  async helpersSeen(): Promise<[helper: string, isSeen: boolean][]> {
    const strays = [...this.#found.values()].includes(false) ? await this.#troupe.strays() : []
    const isRunning = (name: string): boolean =>
      findHelper(strays, this.#system.helpers?.[name] as string | RegExp).length > 0
    return [...this.#found].map(([name, isFound]) => [name, isFound || isRunning(name)])
  }

  #target(on: string): FaultTarget {
    const helper = this.#helpers.get(on)
    return {
      troupe: this.#troupe,
      system: this.#system,
      agents: this.agents,
      agent: this.agents[on],
      helper,
      record: (kind) => void this.#internals.timeline.emit(on, { type: 'fault', kind, ...(helper && { pids: [] }) }),
      setHeld: (isHeld) => {
        this.#holds.get(on)?.release()
        if (isHeld) this.#holds.set(on, gate(text('ok')))
        else this.#holds.delete(on)
      },
    }
  }
}
