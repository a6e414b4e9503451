import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parseManifest } from '../../../base/manifest.ts'
import { isUrl, pathText } from '../../../base/url.ts'

export interface Tarball {
  /** An absolute path, which can be used as a `plugins` entry. */
  path: string
  /** Sorted, and relative to the package. */
  files: string[]
  /** Its package.json. */
  manifest: { name: string; [field: string]: unknown }
}

/** Reads a tarball that any package manager has packed. */
export async function readTarball(file: string | URL): Promise<Tarball> {
  const { list } = await import('tar')
  const path = isUrl(file) ? fileURLToPath(pathText(file)) : resolve(file)
  const files: string[] = []
  let json = '{}'
  try {
    await list({
      file: path,
      strict: true,
      async onEntry(entry) {
        if (entry.type === 'Directory') return
        const name = entry.path.replace(/^(\.\/)?[^/]+\//, '')
        files.push(name)
        if (name === 'package.json') json = await entry.text()
      },
    })
    const manifest = parseManifest(json) as Tarball['manifest']
    if (typeof manifest.name !== 'string') throw new Error('it holds no package.json with a name')
    return { path, files: files.sort(), manifest }
  } catch (cause) {
    throw new Error(`${path} is not a package's tarball: ${(cause as Error).message}`, { cause })
  }
}
