import { isOn } from '../../mock-llm/internal.ts'
import { at } from '../base/call-site.ts'

/** What the docs allow but proves nothing, or has no effect. It is a warning, and under `strict` an error. */
export class Warnings {
  /** Under Vitest, each also becomes an annotation of the test. */
  readonly given = new Set<string>()
  readonly #isStrict: boolean

  constructor(isStrict = isOn('TROUPE_STRICT')) {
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
