import { now } from '../base/clock.ts'

/** A host may sleep on a short timer between two steps of its work, which nothing outside it can see. */
const SETTLE_MS = 200
/** Of a longer gap between two looks, as when the test's process stalls, we do not know that it was quiet. */
const LONGEST_GAP_MS = 50

/** Adds up the time in which looks at a worker have found no sign of work. */
export class QuietTime {
  #ms = 0
  #lastLook?: number

  /** Takes the result of a look, and tells whether it has been quiet for long enough. */
  hasSettled(isAtWork: boolean, time: number = now()): boolean {
    this.#ms = isAtWork ? 0 : this.#ms + Math.min(time - (this.#lastLook ?? time), LONGEST_GAP_MS)
    this.#lastLook = time
    return this.#ms >= SETTLE_MS
  }
}
