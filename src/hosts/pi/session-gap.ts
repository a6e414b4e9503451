// Runs inside pi, which always replaces a session in one step. A kept process has to be without one between two tests.
import type { PiModules } from './native.ts'

/** Holds pi after it has shut one session down, and before it reads the working directory for the next. */
export class SessionGap {
  #gap?: { reached: PromiseWithResolvers<void>; over: PromiseWithResolvers<void> }

  watch(prototype: PiModules['DefaultResourceLoader']['prototype']): void {
    const { reload } = prototype
    // pi would shut the old session down a second time.
    process.prependListener('SIGTERM', () => this.#gap && process.exit(143))
    const wait = (): Promise<void> | undefined => {
      this.#gap?.reached.resolve()
      return this.#gap?.over.promise
    }
    prototype.reload = function (...args) {
      return wait()?.then(() => reload.apply(this, args)) ?? reload.apply(this, args)
    }
  }

  /** The next change of session will stop halfway. */
  expect(): void {
    this.#gap = { reached: Promise.withResolvers(), over: Promise.withResolvers() }
  }

  async reached(): Promise<void> {
    await this.#gap?.reached.promise
  }

  end(): void {
    this.#gap?.over.resolve()
    this.#gap = undefined
  }
}
