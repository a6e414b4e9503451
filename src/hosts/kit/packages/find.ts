import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { readManifest } from '../../../base/manifest.ts'

/** The shallowest folder under `root` that holds `name`. It takes a search, as each installer names its folders differently. */
export function findFolderWith(root: string, name: string): string {
  const queue = existsSync(root) ? [root] : []
  for (const dir of queue) {
    if (existsSync(join(dir, name))) return dir
    for (const entry of readdirSync(dir, { withFileTypes: true }))
      if (entry.isDirectory()) queue.push(join(dir, entry.name))
  }
  throw new Error(`The host reported an install, but left no package in ${root}.`)
}

/** The folder of the one package that a host has had npm install somewhere under `root`. */
export function installedDependency(root: string): string {
  const project = findFolderWith(root, 'node_modules')
  const [name = ''] = Object.keys(readManifest(project).dependencies)
  return join(project, 'node_modules', name)
}
