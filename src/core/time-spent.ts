import { formatDuration } from '../base/format.ts'
import type { Evidence } from '../events/evidence.ts'

const SHOWN = 3

/** How long the test's calls took, for a test that runs out of time. */
export class TimeSpent {
  readonly #calls = new Map<string, { count: number; ms: number }>()

  add(call: string, ms: number): void {
    const sum = this.#calls.get(call) ?? { count: 0, ms: 0 }
    this.#calls.set(call, { count: sum.count + 1, ms: sum.ms + ms })
  }

  get total(): number {
    return [...this.#calls.values()].reduce((sum, { ms }) => sum + ms, 0)
  }

  evidence(): Evidence {
    const slowest = [...this.#calls].sort(([, a], [, b]) => b.ms - a.ms).slice(0, SHOWN)
    return [
      'Time went to',
      slowest.map(([call, { count, ms }]) => `${formatDuration(ms)}  ${call}${count > 1 ? `, ${count} times` : ''}`),
    ]
  }
}
