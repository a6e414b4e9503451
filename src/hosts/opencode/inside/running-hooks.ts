// Runs inside a worker. A hook that sleeps shows in no other way, and a turn may follow it.
import { rmSync, writeFileSync } from 'node:fs'
import type { Json } from '../native.ts'
import { IS_WORKER } from './protocol.ts'

const file = process.env[IS_WORKER] ?? ''
let running = 0

/** Gives a hook that does the same, and keeps a file in place until its promise has settled. */
export function marked(hook: (...args: Json[]) => unknown): typeof hook {
  return (...args) => {
    const result = hook(...args)
    if (!(result instanceof Promise)) return result
    count(1)
    return result.finally(() => count(-1))
  }
}

function count(change: number): void {
  running += change
  try {
    if (change > 0) writeFileSync(file, String(running))
    else if (running === 0) rmSync(file)
  } catch {
    // The test is over, and its home is gone.
  }
}
