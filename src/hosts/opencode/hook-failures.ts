import type { HookFailure } from './inside/protocol.ts'

/** v1 calls these hooks, and goes on whatever they throw. */
const PASSED_OVER = ['event', 'config', 'dispose']

/** Shows the errors of plugins' hooks that opencode would hide. */
export class HookFailures {
  readonly #warn: (message: string) => void
  #last?: HookFailure

  constructor(warn: (message: string) => void) {
    this.#warn = warn
  }

  add(failure: HookFailure): void {
    if (PASSED_OVER.includes(failure.name)) this.#warn(failure.description)
    else this.#last = failure
  }

  /** opencode answers a request during which a hook threw with a bare 500. This adds the hook's error to it. */
  async explain<T>(request: () => Promise<T>, sync: () => Promise<void>): Promise<T> {
    const before = this.#last
    try {
      return await request()
    } catch (cause) {
      await sync()
      if (this.#last === before) throw cause
      throw new Error(`${(cause as Error).message}\n${this.#last?.description}`, { cause })
    }
  }
}
