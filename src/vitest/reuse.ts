import type { Lease } from '../reuse/lease.ts'
import type { HomePool } from '../reuse/pool.ts'
import { dieWithVitest } from './orphan.ts'

/** What `reuse: 'file'` keeps for one test file. It loads and holds nothing until a test asks for it. */
export class FileReuse {
  #pool?: Promise<HomePool>
  #stopWatching?: () => void

  pool(): Promise<HomePool> {
    this.#stopWatching ??= dieWithVitest()
    this.#pool ??= import('../reuse/pool.ts').then(({ HomePool }) => new HomePool())
    return this.#pool
  }

  async close(): Promise<void> {
    try {
      await (await this.#pool)?.close()
    } finally {
      this.#stopWatching?.()
    }
  }
}

/** What to add to the error of a test that did not start from nothing. */
export function keptNote({ reused, isHomeReused }: Lease): string {
  if (!isHomeReused) return ''
  const processes = `the process${reused.length > 1 ? 'es' : ''} of ${reused.join(', ')} and `
  return (
    `\n\nKept:           reuse: 'file' has kept ${reused.length > 0 ? processes : ''}the scratch home from an earlier test.\n` +
    '                If this test passes by itself, a plugin, a helper or a file has carried state over.'
  )
}
