import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { ancestors } from './program.ts'

/**
 * A folder that all tests share for a host's compiled code, which depends on nothing but the source. It is in the
 * project's node_modules, since the user's home is never written to. A project without one goes without.
 */
export function compileCacheDir(name: string): string | undefined {
  const modules = ancestors(process.cwd())
    .map((dir) => join(dir, 'node_modules'))
    .find((dir) => existsSync(dir))
  return modules && join(modules, '.cache', 'agent-troupe', name)
}
