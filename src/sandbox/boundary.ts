import { existsSync, mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'

/**
 * Hosts take the nearest folder with a `.git` for the project, and read its instructions and skills. An empty one ends
 * that search: at the working directory, unless the test has made a repository around it, and at the home in any case.
 * Git itself passes over an empty one, and is stopped by GIT_CEILING_DIRECTORIES.
 */
export function markProjectRoot(home: string, cwd: string): void {
  mark(home)
  for (let dir = cwd; dir.length > home.length; dir = dirname(dir)) if (existsSync(join(dir, '.git'))) return
  mark(cwd)
}

function mark(dir: string): void {
  if (!existsSync(join(dir, '.git'))) mkdirSync(join(dir, '.git'), { recursive: true })
}
