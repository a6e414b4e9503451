import { isOn } from '../../base/switches.ts'
import type { Evidence } from '../../events/evidence.ts'
import type { Timeline } from '../../events/timeline.ts'
import { lastTellingLines } from '../../process/telling-lines.ts'
import type { Redactor } from '../../sandbox/redact.ts'

const TAIL = 300

/** One agent's output: on the timeline, and its last lines at hand for a failure. */
export class Output {
  readonly #agent: string
  readonly #timeline: Timeline
  readonly #redactor: Redactor
  readonly #debug = isOn('TROUPE_DEBUG')
  readonly #tail = { stdout: [] as string[], stderr: [] as string[] }

  constructor(agent: string, { timeline, redactor }: { timeline: Timeline; redactor: Redactor }) {
    this.#redactor = redactor
    this.#agent = agent
    this.#timeline = timeline
  }

  add(stream: 'stdout' | 'stderr', text: string): void {
    if (this.#debug) process.stderr.write(`[${this.#agent}] ${this.#redactor.withoutSecrets(text)}\n`)
    const tail = this.#tail[stream]
    if (tail.push(text) > 2 * TAIL) tail.splice(0, TAIL)
    this.#timeline.emit(this.#agent, { type: 'output', stream, text })
  }

  /** A new launch is not to blame for what an earlier one wrote. */
  reset(): void {
    this.#tail.stdout = []
    this.#tail.stderr = []
  }

  get stderr(): string {
    return this.#tail.stderr.join('\n')
  }

  evidence(): Evidence {
    const stream = this.#tail.stderr.length > 0 ? 'stderr' : 'stdout'
    return [`Last ${stream}`, lastTellingLines(this.#tail[stream])]
  }
}
