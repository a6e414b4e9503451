import { createHash } from 'node:crypto'
import { accessSync, constants, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { compileCacheDir } from '../kit/tuning/compile-cache.ts'
import { dshHome } from './log.ts'

/**
 * In each new home dsh makes over 400 links to its own packages. They depend on nothing but where dsh is, so all homes
 * share one folder of them, which dsh itself fills and checks at every boot.
 */
export function shareModuleLinks(home: string, bin: string): void {
  const cache = compileCacheDir(`dsh-links-${createHash('sha256').update(bin).digest('hex').slice(0, 12)}`)
  if (cache === undefined) return
  const profiles = join(dshHome(home), 'profiles')
  try {
    mkdirSync(cache, { recursive: true })
    accessSync(cache, constants.W_OK)
    removeAllButLinks(cache)
    mkdirSync(profiles, { recursive: true })
    symlinkSync(cache, join(profiles, 'node_modules'), 'junction')
  } catch {
    // Another agent has already made the link, or the project is read-only and dsh makes its own links.
  }
}

// dsh repairs a wrong link, but exits on a file or folder in its place, such as a copy that followed links leaves.
function removeAllButLinks(dir: string): void {
  for (const entry of readdirSync(dir, { withFileTypes: true })) {
    const path = join(dir, entry.name)
    if (entry.isDirectory() && entry.name.startsWith('@')) removeAllButLinks(path)
    else if (!entry.isSymbolicLink()) rmSync(path, { recursive: true, force: true })
  }
}
