import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { AgentContext } from '../../core/host.ts'
import { ancestors } from '../install/program.ts'

const CONFIG_FILES = ['.opencode', 'opencode.json', 'opencode.jsonc']
const PROJECT_FILES = [...CONFIG_FILES, 'AGENTS.md']

const hasAny = (dir: string, names: readonly string[]): boolean => names.some((name) => existsSync(join(dir, name)))

/** With project config on, v2 reads these files in every folder above its own, whatever its git root. */
export function hasProjectAbove(home: string): boolean {
  return ancestors(dirname(home)).some((dir) => hasAny(dir, PROJECT_FILES))
}

/** Whether opencode is to read the working directory's own files, and whether those can name a provider. */
export function findProjectConfig({ home, cwd }: AgentContext): { isRead: boolean; hasConfig: boolean } {
  const isRead = hasAny(cwd, PROJECT_FILES) && !hasProjectAbove(home)
  return { isRead, hasConfig: isRead && hasAny(cwd, CONFIG_FILES) }
}
