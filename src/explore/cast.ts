import { type Gate, gate, repeat, text } from '../../mock-llm/index.ts'
import type { Helper } from '../driver/helper.ts'
import { type Subject, subjects } from '../driver/subject.ts'
import type { Agent, AgentOptions, Troupe } from '../driver/types.ts'
import { abortable } from '../process/deadline.ts'
import type { Step, System } from './types.ts'

/** The agents and helpers of one run, and the faults on them. */
export class Cast {
  readonly subject: Subject
  agents: Readonly<Record<string, Agent>> = {}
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
    // Between a helper's death and the start of the next, there is none.
    if (helper)
      return helper[kind as 'kill']().then(
        () => true,
        () => false,
      )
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
}
