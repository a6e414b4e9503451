import { type Gate, gate, repeat, text } from '../../mock-llm/index.ts'
import { type Helper, hasCommand } from '../driver/helper.ts'
import { type Subject, subjects } from '../driver/subject.ts'
import type { Agent, AgentOptions, Troupe } from '../driver/types.ts'
import { abortable } from '../process/deadline.ts'
import type { Step, System } from './types.ts'

/** The agents and helpers of one run, and the faults on them. */
export class Cast {
  readonly subject: Subject
  agents: Readonly<Record<string, Agent>> = {}
  /** The helpers that a fault was meant for, and whether it ever found one. */
  readonly #found = new Map<string, boolean>()
  readonly #troupe: Troupe
  readonly #system: System
  readonly #helpers: ReadonlyMap<string, Helper>
  readonly #holds = new Map<string, Gate>()
  readonly #lives = new Map<string, number>()

  constructor(troupe: Troupe, system: System) {
    this.subject = subjects.get(troupe) as Subject
    this.#troupe = troupe
    this.#system = system
    const helpers = Object.entries(system.helpers ?? {})
    this.#helpers = new Map(helpers.map(([name, command]) => [name, troupe.helper(name, command)]))
  }

  async start(timeout: number): Promise<void> {
    const options = Object.entries(this.#system.agents).map(([name, given]): [string, AgentOptions] => [
      name,
      { ...given, allowUnusedSteps: true },
    ])
    this.agents = await this.#troupe.spawn(Object.fromEntries(options))
    for (const { name, llm } of Object.values(this.agents)) llm.add(repeat(() => this.#holds.get(name) ?? text('ok')))
    await this.subject.stage.wait({ headline: () => 'The setup of the system did not end', timeout }, (signal) =>
      abortable(Promise.resolve(this.#system.setup?.(this.agents)), signal),
    )
  }

  /** Grows whenever an agent's process is ended. */
  lifeOf(name: string): number {
    return this.#lives.get(name) ?? 0
  }

  /** Resolves with whether there was anything to strike. */
  async strike({ do: action, on }: Step): Promise<boolean> {
    const kind = action as keyof Omit<Helper, 'name'> | 'restart' | 'hold' | 'release'
    const helper = this.#helpers.get(on)
    if (helper) return this.#strikeHelper(helper, kind as 'kill' | 'thaw')
    if (kind === 'hold' || kind === 'release') {
      this.subject.stage.timeline.emit(on, { type: 'fault', kind })
      this.#holds.get(on)?.release()
      if (kind === 'hold') this.#holds.set(on, gate(text('ok')))
      else this.#holds.delete(on)
      return true
    }
    if (kind !== 'freeze' && kind !== 'thaw') {
      this.#lives.set(on, this.lifeOf(on) + 1)
      this.#holds.delete(on)
    }
    await this.agents[on]?.[kind]()
    return true
  }

  /** For each helper that a fault was meant for: whether a process has matched it, then or now. */
  async sightings(): Promise<[helper: string, isSeen: boolean][]> {
    const strays = [...this.#found.values()].includes(false) ? await this.#troupe.strays() : []
    const isRunning = (name: string): boolean =>
      strays.some((each) => hasCommand(each, this.#system.helpers?.[name] as string | RegExp))
    return [...this.#found].map(([name, isFound]) => [name, isFound || isRunning(name)])
  }

  async #strikeHelper(helper: Helper, kind: 'kill' | 'thaw'): Promise<boolean> {
    // Between a helper's death and the start of the next, there is none.
    const isStruck = await helper[kind]().then(
      () => true,
      () => false,
    )
    this.#found.set(helper.name, isStruck || this.#found.get(helper.name) === true)
    if (isStruck || kind !== 'thaw') return isStruck
    // It died frozen. While the history has it frozen, every loss is excused.
    this.subject.stage.timeline.emit(helper.name, { type: 'fault', kind, pids: [] })
    return true
  }
}
