import { setTimeout } from 'node:timers/promises'
import { now } from '../base/clock.ts'
import { settlesWithin } from '../base/deadline.ts'
import { hasProc, readTable } from './table.ts'
import { isRunnable } from './table-proc.ts'

/** One look that finds nothing running is not enough: a process can start or wake one that has just been looked at. */
export const QUIET_LOOKS = 3
const LIMIT_MS = 2000

/**
 * Lets a program finish acting on its input, so that a crash which is under way does not pass for the end that we
 * give it. Resolves when it and its descendants have stopped computing, or after 2 s. If it ends meanwhile,
 * `exited` is waited for. Only Linux tells, so elsewhere it resolves at once.
 */
export async function untilWaiting(pid: number, exited?: Promise<unknown>): Promise<void> {
  if (!hasProc) return
  for (let quiet = 0, started = now(); quiet < QUIET_LOOKS && now() - started < LIMIT_MS; ) {
    await setTimeout(quiet > 0 ? 1 : 5)
    const rows = await readTable()
    if (!rows.some((row) => row.pid === pid)) {
      if (exited) await settlesWithin(LIMIT_MS, exited)
      return
    }
    const family = new Set([pid])
    for (const member of family) for (const row of rows) if (row.parent === member) family.add(row.pid)
    quiet = [...family].some(isRunnable) ? 0 : quiet + 1
  }
}
