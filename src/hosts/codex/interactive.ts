import type { WorkerContext } from '../../core/host.ts'
import { isInside } from '../../sandbox/files.ts'
import { ancestors } from '../install/program.ts'
import type { CodexOptions } from './config.ts'

/** The settings with which Codex's terminal UI goes straight to its prompt. */
export function interactiveConfig({ home, cwd }: WorkerContext, { firstRun }: CodexOptions): object {
  // Codex asks about the root of the repository, which may be any of these.
  const folders = ancestors(cwd).filter((dir) => dir === cwd || isInside(home, dir))
  const projects = Object.fromEntries(folders.map((dir) => [dir, { trust_level: 'trusted' }]))
  return { check_for_update_on_startup: false, ...(!firstRun && { projects }) }
}
