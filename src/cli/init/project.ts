import { existsSync } from 'node:fs'
import { join, relative, sep } from 'node:path'
import { type Manifest, readManifest } from '../../base/manifest.ts'
import { isObject } from '../../base/options.ts'
import { ancestors } from '../../hosts/install/program.ts'

export interface PackageManager {
  name: string
  lockFile: string
  /** The commands that install the dependencies on a fresh machine with Node. */
  install: string[]
  /** Runs a dependency's program. */
  exec: string
}

export interface Project {
  dir: string
  manifest: Manifest
  manager: PackageManager
  /** The top of the repository if the project is a package of a workspace there, and otherwise `dir`. */
  root: string
  /** The top of the git repository that it is in. */
  repository?: string
  /** From `root` to `dir`, with forward slashes. */
  subfolder: string
}

const MANAGERS: readonly PackageManager[] = [
  { name: 'npm', lockFile: 'package-lock.json', install: ['npm ci'], exec: 'npx' },
  {
    name: 'pnpm',
    lockFile: 'pnpm-lock.yaml',
    install: ['corepack enable', 'pnpm install --frozen-lockfile'],
    exec: 'pnpm exec',
  },
  { name: 'yarn', lockFile: 'yarn.lock', install: ['corepack enable', 'yarn install'], exec: 'yarn' },
  {
    name: 'bun',
    lockFile: 'bun.lock',
    install: ['npm install --global bun', 'bun install --frozen-lockfile'],
    exec: 'npx',
  },
]
const WITHOUT_LOCK: PackageManager = { name: 'npm', lockFile: 'package.json', install: ['npm install'], exec: 'npx' }

export function readProject(dir: string): Project {
  if (!existsSync(join(dir, 'package.json')))
    throw new Error(
      `There is no package.json in ${dir}. Run troupe init in the project that has agent-troupe installed.`,
    )
  const manifest = readManifest(dir)
  if (!isObject(manifest) || !isObject(manifest.scripts ?? {}))
    throw new Error(`${join(dir, 'package.json')} has to hold an object, and so has its "scripts".`)
  const managerIn = (folder: string): PackageManager | undefined =>
    MANAGERS.find(({ lockFile }) => existsSync(join(folder, lockFile)))
  const repository = ancestors(dir).find((folder) => existsSync(join(folder, '.git')))
  const root = !managerIn(dir) && repository && managerIn(repository) ? repository : dir
  const subfolder = relative(root, dir).replaceAll(sep, '/')
  return { dir, manifest, manager: managerIn(root) ?? WITHOUT_LOCK, root, repository, subfolder }
}
