// These are imported because a test's fake timers replace the globals.
import { clearTimeout, setTimeout } from 'node:timers'

const LONGEST_TIMER = 2 ** 31 - 1

/** Calls `onTimeout` after `ms`, unless the returned function is called first. */
export function startTimer(ms: number, onTimeout: () => void): () => void {
  const timer = setTimeout(onTimeout, Math.min(ms, LONGEST_TIMER))
  return () => clearTimeout(timer)
}

/** Whether `work` resolves or rejects within `ms`. */
export function settlesWithin(ms: number, work: PromiseLike<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const cancel = startTimer(ms, () => resolve(false))
    const done = (): void => {
      cancel()
      resolve(true)
    }
    work.then(done, done)
  })
}

/** Stops waiting for `work` when the signal aborts. */
export function abortable<T>(work: PromiseLike<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const onAbort = (): void => reject(signal.reason)
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', onAbort))
    if (signal.aborted) onAbort()
    else signal.addEventListener('abort', onAbort)
  })
}
