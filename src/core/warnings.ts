import { at } from '../base/call-site.ts'
import type { Redactor } from '../sandbox/redact.ts'

/** Reports what proves nothing or has no effect: as an error or, with `strict: false`, as a warning. */
export class Warnings {
  /** Under Vitest, each also becomes an annotation of the test. */
  readonly given = new Set<string>()
  readonly #isStrict: boolean
  readonly #redactor?: Redactor

  constructor(isStrict = true, redactor?: Redactor) {
    this.#redactor = redactor
    this.#isStrict = isStrict
  }

  warn(text: string): void {
    const message = this.#redactor?.withoutSecrets(text) ?? text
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
