import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { dir } from 'tmp-promise'
import { type OwnedProcess, Reaper } from '../process/reaper.ts'
import { removeTree } from '../process/remove.ts'
import { startWatchdog } from '../process/watchdog.ts'

/** A scratch home, and the means to end whatever runs in it. */
export interface Sandbox {
  home: string
  reaper: Reaper
  /** Resolves with the processes that could not be ended. */
  destroy(): Promise<OwnedProcess[]>
}

export async function createSandbox({ keep }: { keep: boolean }): Promise<Sandbox> {
  // Removal is ours and the watchdog's: tmp's own misses signals, and would run before the processes have ended.
  const { path: home } = await dir({ template: 'troupe-XXXXXX', mode: 0o700, keep: true })
  const watchdog = startWatchdog(home, keep)
  const reaper = new Reaper(home, { onKnown: watchdog.tell })
  await mkdir(join(home, 'tmp'))
  return {
    home,
    reaper,
    async destroy() {
      const survivors = await reaper.reap()
      if (!keep) await removeTree(home)
      await watchdog.dismiss()
      return survivors
    },
  }
}
