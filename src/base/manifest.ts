import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { exports as resolveExports } from 'resolve.exports'

// biome-ignore lint/suspicious/noExplicitAny: each host reads fields of its own
export type Manifest = Record<string, any>

/** Reads the JSON manifest in a folder. If there is none, the result has no fields. */
export function readManifest(folder: string, name = 'package.json'): Manifest {
  const file = join(folder, name)
  try {
    return existsSync(file) ? parseManifest(readFileSync(file, 'utf8')) : {}
  } catch (cause) {
    throw new Error(`Could not read ${file}: ${(cause as Error).message}. It has to be JSON in UTF-8.`, { cause })
  }
}

export function parseManifest(text: string): Manifest {
  // trim() also drops a byte order mark.
  return JSON.parse(text.trim()) ?? {}
}

/** The file that Node would import for a subpath of the package, such as `.` or `./server`, if `exports` has one. */
export function exportedFile(manifest: Manifest, subpath: string): string | undefined {
  try {
    return resolveExports(manifest, subpath)?.[0]
  } catch {
    return undefined
  }
}

/** Whether the package has a dependency of any kind with a matching name. */
export function dependsOn(manifest: Manifest, name: RegExp): boolean {
  const all = { ...manifest.dependencies, ...manifest.peerDependencies, ...manifest.devDependencies }
  return Object.keys(all).some((each) => name.test(each))
}
