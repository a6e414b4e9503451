import { basename, dirname } from 'node:path'
import type { HostVersion } from '../../core/host.ts'
import { findDamage } from './inventory.ts'
import { noteOnce } from './note-once.ts'
import { ancestors, CACHE, GLOBAL, type Installation, NO_LOCK, PROJECT } from './program.ts'
import { RELEASE_VARIABLE } from './release.ts'

// The name of an install's folder is the program's name, and then its version.
const INSTALL_FOLDER = /^(.+?)-(\d+\.\d+\.\d+.*)-\w+-\w+-[\da-f]{8}$/

/** Tells which version runs, and says so once in a run if that is not the pin. */
export async function identify({ name, path, source, version, pinned }: Installation): Promise<HostVersion> {
  if (version !== pinned) {
    // The user did not ask for a copy that was merely found, and another package may have brought it.
    const fix =
      source === PROJECT || source === GLOBAL ? ` To run the pin, set ${RELEASE_VARIABLE}=${name}@${pinned}.` : ''
    const where = source === CACHE ? '' : ` It comes from ${source}: ${path}.`
    await noteOnce(`Running ${name} ${version ?? 'of an unknown version'}, not the pinned ${pinned}.${where}${fix}`)
  }
  return { version: version ?? 'unknown', pinned }
}

/** Explains a failed boot if the copy in the cache has lost or changed files. */
export function explainDamagedInstall(locate: () => Installation): { cause: string; fix: string } | undefined {
  const path = pathInCache(locate)
  const dir = path && ancestors(dirname(path)).findLast((each) => INSTALL_FOLDER.test(basename(each)))
  const damage = dir && findDamage(dir)
  if (!damage) return undefined
  return {
    cause: `The install in ${dir} is damaged: ${damage}.`,
    fix: `Run: npx troupe install ${basename(dir).replace(INSTALL_FOLDER, dir.endsWith(NO_LOCK) ? '$1@$2' : '$1')}`,
  }
}

function pathInCache(locate: () => Installation): string | undefined {
  try {
    const found = locate()
    return found.source === CACHE ? found.path : undefined
  } catch {
    // The boot's own error says why the host cannot be found.
    return undefined
  }
}
