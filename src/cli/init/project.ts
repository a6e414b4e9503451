import { existsSync, globSync, readFileSync } from 'node:fs'
import { join, relative, sep } from 'node:path'
import { detect, LOCKS } from 'package-manager-detector'
import { type Manifest, parseManifest, readManifest } from '../../base/manifest.ts'
import { isRecord } from '../../base/values.ts'
import { ancestors } from '../../hosts/install/program.ts'

export interface PackageManager {
  name: string
  /** The commands that install the dependencies on a fresh machine with Node. */
  install: string[]
  /** Runs a dependency's program. */
  exec: string
}

export interface Project {
  dir: string
  /** It has no fields if there is no package.json. */
  manifest: Manifest
  manager: PackageManager
  /** The top of the repository if the project is a package of a workspace there, and otherwise `dir`. */
  root: string
  /** The top of the git repository that it is in. */
  repository?: string
  /** From `root` to `dir`, with forward slashes. */
  subfolder: string
  /** From `root` to the lock file, or to the package.json if there is none. */
  lockFile: string
  /** The name of the folder for our tests. */
  testDir: string
}

const NPM: PackageManager = { name: 'npm', install: ['npm ci'], exec: 'npx' }
const MANAGERS: readonly PackageManager[] = [
  NPM,
  { name: 'pnpm', install: ['corepack enable', 'pnpm install --frozen-lockfile'], exec: 'pnpm exec' },
  { name: 'yarn', install: ['corepack enable', 'yarn install'], exec: 'yarn' },
  { name: 'bun', install: ['npm install --global bun', 'bun install --frozen-lockfile'], exec: 'npx' },
]

export async function readProject(dir: string): Promise<Project> {
  const manifest = readManifest(dir)
  if (!isRecord(manifest) || !isRecord(manifest.scripts ?? {}))
    throw new Error(`${join(dir, 'package.json')} has to hold an object, and so has its "scripts".`)
  const repository = ancestors(dir).find((folder) => existsSync(join(folder, '.git')))
  const top = repository ?? dir
  const detected = await detect({ cwd: dir, stopDir: top, packageJsonParser: parseManifest })
  const manager = MANAGERS.find(({ name }) => name === detected?.name) ?? NPM
  const lockNames = Object.keys(LOCKS).filter((name) => LOCKS[name] === manager.name)
  const lock = ancestors(dir)
    .slice(0, ancestors(dir).indexOf(top) + 1)
    .flatMap((folder) => lockNames.map((name) => join(folder, name)))
    .find((file) => existsSync(file))
  const root = lock && relative(dir, lock).startsWith('..') ? top : dir
  const fromRoot = (path: string): string => relative(root, path).replaceAll(sep, '/')
  return {
    dir,
    manifest,
    manager: manager === NPM && !lock ? { ...NPM, install: ['npm install'] } : manager,
    root,
    repository,
    subfolder: fromRoot(dir),
    lockFile: fromRoot(lock ?? join(dir, 'package.json')),
    testDir: hasOtherTests(dir) ? 'e2e-agents' : 'e2e',
  }
}

/** Vitest and a runner such as Playwright would each collect the other's files from a folder that they share. */
function hasOtherTests(dir: string): boolean {
  const tests = globSync('e2e/**/*.{test,spec}.*{js,ts}{,x}', { cwd: dir, exclude: ['**/node_modules'] })
  if (tests.length === 0) return globSync('playwright.config.*', { cwd: dir }).length > 0
  return tests.some((file) => !/['"](agent-troupe|vitest)\b/.test(readFileSync(join(dir, file), 'utf8')))
}
