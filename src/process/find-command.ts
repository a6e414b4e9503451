import { statSync } from 'node:fs'
import { basename, delimiter, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

/** Finds a name on `path`, or a relative path in `dirs`, and puts Node in front of a script. */
export function findCommand(given: string, dirs: readonly string[], path = ''): [command: string, ...args: string[]] {
  const command = given.startsWith('file:') ? fileURLToPath(given) : given
  const isScript = /\.[cm]?[jt]s$/.test(command)
  const isName = !isScript && basename(command) === command
  const folders = isName ? path.split(delimiter) : dirs
  const candidates = [...new Set(folders.map((folder) => resolve(folder, command)))]
  const file = candidates.find((candidate) => statSync(candidate, { throwIfNoEntry: false })?.isFile())
  if (file) return isScript ? [process.execPath, file] : [file]
  const fix = isName ? "\nThe test's own PATH is not used. Give a path, or set PATH in `env`." : ''
  throw new Error(`There is no command '${given}'. Looked for: ${candidates.join(', ')}${fix}`)
}
