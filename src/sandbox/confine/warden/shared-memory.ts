import { lstatSync } from 'node:fs'

const ENTRY = /^\/dev\/shm(\/[^/]+|$)/

/**
 * Semaphores and shared memory are files in /dev/shm, so Landlock has to leave that writable. This tells the troupe's
 * own entries from those of the user's other programs.
 */
export class SharedMemory {
  readonly #own = new Set<string>()

  static holds(path: string): boolean {
    return ENTRY.test(path)
  }

  /** Whether the troupe may change the path. An entry that is not there yet becomes its own. */
  claim(path: string): boolean {
    const [entry] = ENTRY.exec(path) as RegExpExecArray
    if (!lstatSync(entry, { throwIfNoEntry: false })) this.#own.add(entry)
    return this.#own.has(entry)
  }
}
