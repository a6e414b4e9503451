import { performance } from 'node:perf_hooks'

/** A clock that never runs backwards and that a test's fake timers leave alone. */
export function now(): number {
  return performance.timeOrigin + performance.now()
}
