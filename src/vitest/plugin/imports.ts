import { readFileSync, statSync } from 'node:fs'
import { dirname, isAbsolute, normalize, resolve, sep } from 'node:path'

export type Resolver = (specifier: string, importer: string) => Promise<string | undefined>

const MODULE = /\.[cm]?[jt]sx?$/
// Any relative path counts, not only an import: a plugin often starts a program of its own by such a path.
const REFERENCE = /(?:from|import|require)\s*\(?\s*["']([^"'\n]+)["']|["'`](\.\.?\/[^"'`\n]+)["'`]/g

/** A file or folder, and the files outside node_modules that it leads to. */
export async function findImports(path: string, resolveImport: Resolver): Promise<Set<string>> {
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory()
  // Of a package, only what its entry leads to counts: its folder may be the whole project.
  const entry = isFolder ? await resolveImport(path, path) : undefined
  const found = new Set([normalize(entry ?? path)])
  for (const file of found) {
    if (!MODULE.test(file) || !isFile(file)) continue
    for (const [, imported, relative] of readFileSync(file, 'utf8').matchAll(REFERENCE)) {
      const target = imported ? await resolveImport(imported, file) : resolve(dirname(file), relative ?? '')
      if (target && isAbsolute(target) && isFile(target) && !normalize(target).includes(`${sep}node_modules${sep}`))
        found.add(normalize(target))
    }
  }
  return found
}

function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false
}
