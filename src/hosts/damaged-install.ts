import { basename, dirname } from 'node:path'
import type { HostAdapter } from './host.ts'
import { findDamage } from './inventory.ts'
import { ancestors, CACHE, type Installation } from './program.ts'

// The name of an install's folder is the program's name, and then its version.
const INSTALL_FOLDER = /^(.+?)-\d+\.\d+\.\d+-.+-[\da-f]{8}$/

/** For a boot that failed: the cause and the fix, if the host's copy in the cache has lost or changed files. */
export function explainDamagedInstall(host: HostAdapter): { cause: string; fix: string } | undefined {
  const path = pathInCache(host)
  const dir = path && ancestors(dirname(path)).findLast((each) => INSTALL_FOLDER.test(basename(each)))
  const damage = dir && findDamage(dir)
  if (!damage) return undefined
  return {
    cause: `The install in ${dir} is damaged: ${damage}.`,
    fix: `Run: npx troupe install ${basename(dir).replace(INSTALL_FOLDER, '$1')}`,
  }
}

function pathInCache(host: HostAdapter): string | undefined {
  try {
    const found = host.locate?.() as Installation | undefined
    return found?.source === CACHE ? found.path : undefined
  } catch {
    // The boot's own error says why the host cannot be found.
    return undefined
  }
}
