import { now } from '../base/clock.ts'
import { startTimer } from '../base/deadline.ts'

/** Counts the time in which some agent of a troupe is booting or waits in the boot queue. */
export class BootClock {
  #booting = 0
  #since = 0
  #total = 0

  /** The function that it returns ends this boot. */
  start(): () => void {
    if (this.#booting++ === 0) this.#since = now()
    return () => {
      if (--this.#booting === 0) this.#total += now() - this.#since
    }
  }

  /** A timer that stands still during boots. Each boot has a deadline of its own. */
  startTimer(ms: number, onTimeout: () => void): () => void {
    let counted = this.#elapsed
    const onTimer = (): void => {
      const paused = this.#elapsed - counted
      counted += paused
      if (paused < 1) onTimeout()
      else cancel = startTimer(paused, onTimer)
    }
    let cancel = startTimer(ms, onTimer)
    return () => cancel()
  }

  get #elapsed(): number {
    return this.#total + (this.#booting > 0 ? now() - this.#since : 0)
  }
}
