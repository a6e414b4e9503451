import { copyFileSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'

/**
 * Gives an agent's own config folder what has been installed in the home's. A folder is linked, unless the agent has
 * one of that name already, and a file is copied. `except` has names that are left out.
 */
export function mirrorFolder(from: string, to: string, except: readonly (string | RegExp)[] = []): void {
  if (from === to || !statSync(from, { throwIfNoEntry: false })?.isDirectory()) return
  mkdirSync(to, { recursive: true })
  for (const name of readdirSync(from)) {
    if (except.some((each) => (typeof each === 'string' ? each === name : each.test(name)))) continue
    const [source, target] = [join(from, name), join(to, name)]
    const original = statSync(source, { throwIfNoEntry: false })
    const own = lstatSync(target, { throwIfNoEntry: false })
    if (original?.isFile() && !own?.isDirectory()) {
      // Copying onto a link would write to the file behind it.
      if (own?.isSymbolicLink()) rmSync(target)
      // A host may reload a file that is written.
      if (!own?.isFile() || !readFileSync(source).equals(readFileSync(target))) copyFileSync(source, target)
    }
    if (!original?.isDirectory()) continue
    if (own === undefined) symlinkSync(source, target, 'junction')
    else if (own.isDirectory()) mirrorFolder(source, target)
  }
}
