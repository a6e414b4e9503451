import { settlesWithin } from '../base/deadline.ts'
import { poll } from '../base/poll.ts'
import { readTable } from './table.ts'

/** One look that finds nothing running is not enough: a process can start or wake one that has just been looked at. */
export const QUIET_LOOKS = 3
const LIMIT_MS = 2000

/**
 * Lets a program finish acting on its input, so that a crash which is under way does not pass for the end that we
 * give it. Resolves when it and its descendants have stopped computing, or after 2 s. If it ends meanwhile,
 * `exited` is waited for.
 */
export async function untilWaiting(pid: number, exited?: Promise<unknown>): Promise<void> {
  let quietLooks = 0
  const look = async (): Promise<'ended' | 'waiting' | undefined> => {
    const table = await readTable()
    const family = new Set(table.filter((row) => row.pid === pid))
    if (family.size === 0) return 'ended'
    for (const member of family) for (const row of table) if (row.parent === member.pid) family.add(row)
    quietLooks = [...family].some((row) => row.isComputing()) ? 0 : quietLooks + 1
    return quietLooks === QUIET_LOOKS ? 'waiting' : undefined
  }
  if ((await poll(look, { limitMs: LIMIT_MS, maxPauseMs: 4 })) === 'ended' && exited)
    await settlesWithin(LIMIT_MS, exited)
}
