import { mkdir } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { dir } from 'tmp-promise'
import { acceptHappyDomSignals } from '../base/happy-dom.ts'
import { settlesWithin } from '../process/deadline.ts'
import { type OwnedProcess, Reaper } from '../process/reaper.ts'
import { removeTree } from '../process/remove.ts'
import { startWatchdog } from '../process/watchdog.ts'
import { chooseTempFolder, HOME_TEMPLATE } from './location.ts'

const UNFINISHED_MS = 2000

/** A scratch home, and the means to end whatever runs in it. */
export interface Sandbox {
  home: string
  reaper: Reaper
  /** Resolves if the watchdog ends before its time. */
  unguarded: Promise<Error>
  /** Aborts when `destroy()` begins. */
  signal: AbortSignal
  /** For work that writes into the home or starts processes, and would bring either back: `destroy()` waits for it. */
  track<T>(work: T | PromiseLike<T>): Promise<T>
  /** Runs when the last process has ended. */
  defer(cleanup: () => Promise<void>): void
  /** Resolves with the processes that could not be ended. */
  destroy(): Promise<OwnedProcess[]>
}

export async function createSandbox({ keep }: { keep: boolean }): Promise<Sandbox> {
  acceptHappyDomSignals()
  const home = await createHome()
  const watchdog = await startWatchdog(home, { keepHome: keep }).catch(async (error: unknown) => {
    await removeTree(home)
    throw error
  })
  const reaper = new Reaper(home, { facts: [{ type: 'since', start: watchdog.since }], onFact: watchdog.send })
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
    unguarded: watchdog.lost,
    // If this fails, the watchdog stays, and tries again when this process ends.
    async destroy() {
      ending.abort(new Error('The troupe was closed first.'))
      if (unfinished.size > 0) {
        // The work may be waiting for one of these processes.
        await reaper.reap()
        await settlesWithin(UNFINISHED_MS, Promise.allSettled(unfinished))
      }
      const survivors = await reaper.reap()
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
    return home
  } catch (cause) {
    if (home) await removeTree(home)
    const fix = 'Set TMPDIR to a folder that exists, can be written and has free space.'
    throw new Error(`Cannot create a scratch home in ${parent}: ${(cause as Error).message}\n${fix}`, { cause })
  }
}
