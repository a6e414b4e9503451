import { at } from '../base/call-site.ts'

/** Reports what proves nothing or has no effect: as an error or, with `strict: false`, as a warning. */
export class Warnings {
  /** Under Vitest, each also becomes an annotation of the test. */
  readonly given = new Set<string>()
  readonly #isStrict: boolean

  constructor(isStrict = true) {
    this.#isStrict = isStrict
  }

  warn(message: string): void {
    if (!this.given.has(message)) process.stderr.write(`agent-troupe warning: ${message}\n`)
    this.given.add(message)
  }

  /** Does nothing without a message. `site` is the user's line, if it is no longer on the stack. */
  readonly refuseIfStrict = (message: string | undefined, site?: Error): void => {
    if (message === undefined) return
    if (this.#isStrict) throw site ? at(site, message) : new TypeError(message)
    this.warn(message)
  }
}
