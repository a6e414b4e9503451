import { basename, dirname } from 'node:path'
import type { HostAdapter, HostVersion } from '../../core/host.ts'
import { findDamage } from './inventory.ts'
import { noteOnce } from './note-once.ts'
import { ancestors, CACHE, GLOBAL, type Installation, NO_LOCK, PROJECT } from './program.ts'
import { RELEASE_VARIABLE } from './release.ts'

// The name of an install's folder is the program's name, and then its version.
const INSTALL_FOLDER = /^(.+?)-(\d+\.\d+\.\d+.*)-\w+-\w+-[\da-f]{8}$/

type Diagnosis = Pick<HostAdapter, 'locate' | 'explainBoot'>

/**
 * Adds to an adapter what follows from where its program was found: its version, and one more cause for a failed boot,
 * which is that its copy in the cache has lost or changed files.
 */
export function withInstallCheck({ locate, explainBoot }: Diagnosis): Diagnosis & Pick<HostAdapter, 'identify'> {
  return {
    locate,
    explainBoot: (stderr) => explainDamagedInstall(locate) ?? explainBoot?.(stderr),
    identify: () => identify(locate?.() as Installation),
  }
}

async function identify({ name, path, source, version, pinned }: Installation): Promise<HostVersion> {
  if (version !== pinned) {
    // The user did not ask for a copy that was merely found, and another package may have brought it.
    const fix =
      source === PROJECT || source === GLOBAL ? ` To run the pin, set ${RELEASE_VARIABLE}=${name}@${pinned}.` : ''
    const where = source === CACHE ? '' : ` It comes from ${source}: ${path}.`
    await noteOnce(`Running ${name} ${version ?? 'of an unknown version'}, not the pinned ${pinned}.${where}${fix}`)
  }
  return { version: version ?? 'unknown', pinned }
}

function explainDamagedInstall(locate: Diagnosis['locate']): { cause: string; fix: string } | undefined {
  const path = pathInCache(locate)
  const dir = path && ancestors(dirname(path)).findLast((each) => INSTALL_FOLDER.test(basename(each)))
  const damage = dir && findDamage(dir)
  if (!damage) return undefined
  return {
    cause: `The install in ${dir} is damaged: ${damage}.`,
    fix: `Run: npx troupe install ${basename(dir).replace(INSTALL_FOLDER, dir.endsWith(NO_LOCK) ? '$1@$2' : '$1')}`,
  }
}

function pathInCache(locate: Diagnosis['locate']): string | undefined {
  try {
    const found = locate?.() as Installation | undefined
    return found?.source === CACHE ? found.path : undefined
  } catch {
    // The boot's own error says why the host cannot be found.
    return undefined
  }
}
