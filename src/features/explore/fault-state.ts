import type { Step } from './types.ts'

export const FAULT_STEPS: readonly string[] = ['kill', 'stop', 'restart', 'freeze', 'thaw', 'hold', 'release']

/** What the steps so far have done to agents and helpers, without a process being run. */
export class FaultState {
  readonly down = new Set<string>()
  readonly frozen = new Set<string>()
  readonly held = new Set<string>()
  /** Asks that may be waiting for a reply. */
  asks: Step[] = []
  readonly #helpers: readonly string[]

  constructor(helpers: readonly string[]) {
    this.#helpers = helpers
  }

  canAct(name: string): boolean {
    return !this.down.has(name) && !this.frozen.has(name)
  }

  /** It would neither take a message nor work on one. */
  isDisturbed(name: string): boolean {
    return !this.canAct(name) || this.held.has(name)
  }

  get hasFrozenHelper(): boolean {
    return this.#helpers.some((name) => this.frozen.has(name))
  }

  allows({ do: action, on, ask }: Step): boolean {
    if (action === 'restart') return true
    if (action === 'kill' || action === 'stop') return !this.down.has(on)
    if (action === 'thaw') return this.frozen.has(on)
    if (action === 'release') return this.held.has(on)
    if (action === 'hold') return !this.down.has(on) && !this.held.has(on)
    if (action === 'reply' && !this.asks.some(({ text }) => text === ask)) return false
    return this.canAct(on)
  }

  apply(step: Step): void {
    const { do: action, on } = step
    const ends = action === 'kill' || action === 'stop' || action === 'restart'
    if (ends || action === 'thaw') this.frozen.delete(on)
    if (ends || action === 'release') this.held.delete(on)
    // A helper never counts as down, because the plugin starts the next one by itself.
    if (ends && !this.#helpers.includes(on)) this.down[action === 'restart' ? 'delete' : 'add'](on)
    if (action === 'freeze') this.frozen.add(on)
    if (action === 'hold') this.held.add(on)
    if (action === 'ask' && !this.down.has(step.peer as string)) this.asks.push(step)
    if (action === 'reply') this.asks = this.asks.filter(({ text }) => text !== step.ask)
  }
}

/** Leaves out the steps that cannot follow those before them, such as a thaw without its freeze. */
export function possibleSteps(steps: readonly Step[], helpers: readonly string[]): Step[] {
  const faultState = new FaultState(helpers)
  return steps.filter((step) => {
    if (!faultState.allows(step)) return false
    faultState.apply(step)
    return true
  })
}
