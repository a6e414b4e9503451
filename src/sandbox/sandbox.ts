import { mkdir } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { dir } from 'tmp-promise'
import { settlesWithin } from '../base/deadline.ts'
import { acceptHappyDomSignals } from '../base/happy-dom.ts'
import { type OwnedProcess, Reaper } from '../process/reaper.ts'
import { removeTree } from '../process/remove.ts'
import { startWatchdog } from '../process/watchdog.ts'
import { Job } from '../process/windows/job.ts'
import { Confinement, type ConfineOptions } from './confine/confinement.ts'
import { chooseTempFolder, HOME_TEMPLATE } from './location.ts'
import { writeQuietConfig } from './quiet-tools.ts'

const TRACKED_WORK_GRACE_MS = 2000

/** A scratch home, and the clean-up of the processes that run in it. */
export interface Sandbox {
  home: string
  reaper: Reaper
  /** Absent with `confine: false`. */
  confinement?: Confinement
  /** Resolves if the watchdog dies while the sandbox is still in use. */
  watchdogDied: Promise<Error>
  /** Aborts when `destroy()` begins. */
  signal: AbortSignal
  /** Makes `destroy()` wait for work that could otherwise recreate the home or start a process after the clean-up. */
  track<T>(work: T | PromiseLike<T>): Promise<T>
  /**
   * Registers a clean-up, which runs when the last process has ended. With `allowsReuse`, the processes may be kept
   * for another test, and it then runs at the end of this one too.
   */
  defer(cleanup: () => Promise<void>, options?: { allowsReuse: boolean }): void
  /** Resolves with the processes that could not be ended. */
  destroy(): Promise<OwnedProcess[]>
}

export async function createSandbox({ keep, confine }: { keep: boolean; confine?: ConfineOptions }): Promise<Sandbox> {
  acceptHappyDomSignals()
  const job = process.platform === 'win32' ? new Job() : undefined
  const home = await createHome()
  const watchdog = await startWatchdog(home, { keepHome: keep }).catch(async (error: unknown) => {
    await removeTree(home)
    throw error
  })
  const reaper = new Reaper(home, { facts: [{ type: 'since', start: watchdog.since }], onFact: watchdog.send, job })
  const confinement = confine && new Confinement(home, reaper, confine)
  const cleanups: (() => Promise<void>)[] = []
  const ending = new AbortController()
  const unfinished = new Set<Promise<unknown>>()
  return {
    home,
    signal: ending.signal,
    track(work) {
      const tracked = Promise.resolve(work).finally(() => unfinished.delete(tracked))
      unfinished.add(tracked)
      return tracked
    },
    defer: (cleanup) => void cleanups.push(cleanup),
    reaper,
    confinement,
    watchdogDied: watchdog.lost,
    // If this fails, the watchdog stays, and tries again when this process ends.
    async destroy() {
      ending.abort(new Error('The troupe was closed first.'))
      if (unfinished.size > 0) {
        // The tracked work may be waiting for a process, so the processes are ended first.
        await reaper.reap()
        await settlesWithin(TRACKED_WORK_GRACE_MS, Promise.allSettled(unfinished))
      }
      const survivors = await reaper.reap()
      job?.close()
      await confinement?.close()
      await Promise.all(cleanups.map((cleanup) => cleanup()))
      if (!keep) await removeTree(home)
      await watchdog.dismiss()
      return survivors
    },
  }
}

async function createHome(): Promise<string> {
  let parent = tmpdir()
  let home: string | undefined
  try {
    parent = chooseTempFolder()
    // `keep` turns off tmp's own removal, which misses signals and would run before the processes have ended.
    home = (await dir({ tmpdir: parent, template: HOME_TEMPLATE, mode: 0o700, keep: true })).path
    await mkdir(join(home, 'tmp'))
    await writeQuietConfig(home)
    return home
  } catch (cause) {
    if (home) await removeTree(home)
    const fix = 'Set TMPDIR to a folder that exists, can be written and has free space.'
    throw new Error(`Cannot create a scratch home in ${parent}: ${(cause as Error).message}\n${fix}`, { cause })
  }
}
