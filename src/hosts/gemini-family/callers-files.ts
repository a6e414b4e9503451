import { existsSync } from 'node:fs'
import { cp, mkdir, readdir, symlink } from 'node:fs/promises'
import { join } from 'node:path'
import type { Home } from './home.ts'

const FOLDERS = ['commands', 'skills', 'agents', 'policies']

/**
 * Gives a worker's own config folder what its caller has installed in `callers`. `name` is `gemini` or `qwen`. An
 * extension of the test's replaces one of the caller's with the same name.
 */
export async function shareCallersFiles(callers: string, { configDir, extensions }: Home, name: string): Promise<void> {
  const installed = existsSync(join(callers, 'extensions'))
    ? await readdir(join(callers, 'extensions'), { withFileTypes: true })
    : []
  const others = installed.filter((entry) => !extensions.some((own) => own.name === entry.name))
  const folders = [
    ...FOLDERS,
    ...others.filter((entry) => !entry.isFile()).map((entry) => join('extensions', entry.name)),
  ]
  const files = [
    `${name.toUpperCase()}.md`,
    ...others.filter((entry) => entry.isFile()).map((entry) => join('extensions', entry.name)),
  ]
  const isThere = (path: string): boolean => existsSync(join(callers, path))
  await mkdir(join(configDir, 'extensions'), { recursive: true })
  for (const path of folders.filter(isThere)) await symlink(join(callers, path), join(configDir, path), 'junction')
  // Windows lets few users link to a file.
  for (const path of files.filter(isThere)) await cp(join(callers, path), join(configDir, path))
}
