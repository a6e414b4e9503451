import { basename, dirname } from 'node:path'
import type { HostAdapter } from '../core/host.ts'
import { findDamage } from './inventory.ts'
import { ancestors, CACHE, type Installation } from './program.ts'

// The name of an install's folder is the program's name, and then its version.
const INSTALL_FOLDER = /^(.+?)-\d+\.\d+\.\d+-.+-[\da-f]{8}$/

type Diagnosis = Pick<HostAdapter, 'locate' | 'explainBoot'>

/** Adds a cause for a failed boot to those that an adapter knows: its copy in the cache has lost or changed files. */
export function withInstallCheck({ locate, explainBoot }: Diagnosis): Diagnosis {
  return { locate, explainBoot: (stderr) => explainDamagedInstall(locate) ?? explainBoot?.(stderr) }
}

function explainDamagedInstall(locate: Diagnosis['locate']): { cause: string; fix: string } | undefined {
  const path = pathInCache(locate)
  const dir = path && ancestors(dirname(path)).findLast((each) => INSTALL_FOLDER.test(basename(each)))
  const damage = dir && findDamage(dir)
  if (!damage) return undefined
  return {
    cause: `The install in ${dir} is damaged: ${damage}.`,
    fix: `Run: npx troupe install ${basename(dir).replace(INSTALL_FOLDER, '$1')}`,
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
