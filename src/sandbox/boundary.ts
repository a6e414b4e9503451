import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { isInProject } from './location.ts'

const BOUNDARY_CONFIG = '# Made by agent-troupe.\n[core]\n\trepositoryformatversion = 0\n'

/**
 * Hosts take the nearest folder with a `.git` for the project, and read its instructions and skills. If the home had to
 * be created inside somebody's project, the home and the working directory become empty repositories, which ends that search.
 */
export function markProjectRoot(home: string, cwd: string): void {
  if (!isInProject(dirname(home))) return
  initRepository(home)
  if (!isInTestRepository(home, cwd)) initRepository(cwd)
}

/** Whether the test has made a repository of `cwd`, or of a folder between it and the home. */
export function isInTestRepository(home: string, cwd: string): boolean {
  const config = join(cwd, '.git', 'config')
  const isOurs = existsSync(config) && readFileSync(config, 'utf8') === BOUNDARY_CONFIG
  if (existsSync(join(cwd, '.git')) && !isOurs) return true
  return dirname(cwd).length > home.length && isInTestRepository(home, dirname(cwd))
}

// Git may not be installed, so this writes the few files that it asks of a repository.
function initRepository(dir: string): void {
  const git = join(dir, '.git')
  if (existsSync(git)) return
  for (const folder of ['objects', 'refs/heads']) mkdirSync(join(git, folder), { recursive: true })
  writeFileSync(join(git, 'HEAD'), 'ref: refs/heads/main\n')
  writeFileSync(join(git, 'config'), BOUNDARY_CONFIG)
}
