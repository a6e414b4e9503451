import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { isOn } from '../../../base/switches.ts'
import { vitestConfig } from '../../../base/vitest-internals.ts'
import { ancestors } from '../../install/program.ts'

/** The variable that turns off all tuning, and every cache that tests share. */
export const NO_TUNING = 'TROUPE_NO_TUNING'

/**
 * A path in the cache that all tests share, for compiled code and other things that depend only on a host's source.
 * It is in the project's node_modules, since the user's home is never written to.
 *
 * Returns nothing in a project without node_modules, or when tuning is turned off. Every speed-up has to ask here
 * first.
 */
export function compileCacheDir(name: string): string | undefined {
  // Coverage needs code that was compiled with counters and source maps, which no cache has.
  if (isOn(NO_TUNING) || vitestConfig()?.coverage?.enabled) return undefined
  const modules = ancestors(process.cwd())
    .map((dir) => join(dir, 'node_modules'))
    .find((dir) => existsSync(dir))
  return modules && join(modules, '.cache', 'agent-troupe', name)
}
