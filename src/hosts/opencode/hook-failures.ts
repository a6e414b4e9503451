import type { LaunchContext } from '../../core/host.ts'

/** Shows the errors with which plugins' hooks refuse a prompt or a command. */
export class HookFailures {
  readonly #emit: LaunchContext['emit']
  /** For each request of the test's that is under way, the errors that have come meanwhile. */
  readonly #requests = new Set<string[]>()

  constructor(emit: LaunchContext['emit']) {
    this.#emit = emit
  }

  add(text: string): void {
    const [request] = this.#requests
    if (request) request.push(text)
    // A plugin has sent that prompt, so no call of the test's rejects.
    else this.#emit({ type: 'error', source: 'plugin', text })
  }

  /** opencode answers a request during which a hook threw with a bare 500. This adds the hook's error to it. */
  async explain<T>(request: () => Promise<T>, sync: () => Promise<void>): Promise<T> {
    const errors: string[] = []
    this.#requests.add(errors)
    try {
      return await request()
    } catch (cause) {
      await sync()
      if (errors.length === 0) throw cause
      throw new Error([(cause as Error).message, ...errors.splice(0)].join('\n'), { cause })
    } finally {
      this.#requests.delete(errors)
      for (const text of errors) this.add(text)
    }
  }
}
