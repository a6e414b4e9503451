import { setTimeout } from 'node:timers/promises'
import { now } from './clock.ts'

export interface PollOptions {
  /** The pause between two looks starts at 1 ms and doubles up to this. The default is 10. */
  maxPauseMs?: number
  /** The default is no limit. */
  limitMs?: number
  signal?: AbortSignal
}

/**
 * For a change that no event reports. Calls `look` at once and then repeatedly, and resolves with its first truthy
 * result. Resolves with `undefined` if the time runs out or the signal aborts first.
 */
export async function poll<T>(look: () => T | Promise<T>, options: PollOptions = {}): Promise<T | undefined> {
  const { maxPauseMs = 10, limitMs = Number.POSITIVE_INFINITY, signal } = options
  const deadline = now() + limitMs
  for (let pause = 1; !signal?.aborted; pause = Math.min(pause * 2, maxPauseMs)) {
    // The last look starts after the deadline, so that a busy machine cannot make us miss what happened in time.
    const isLast = now() >= deadline
    const found = await look()
    if (found) return found
    if (isLast) break
    await setTimeout(pause)
  }
  return undefined
}
