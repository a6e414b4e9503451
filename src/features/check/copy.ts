import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs'
import { basename, dirname, join, relative } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { parseManifest, readManifest } from '../../base/manifest.ts'
import { isRecord } from '../../base/values.ts'
import { ancestors } from '../../hosts/install/program.ts'
import { isInside } from '../../sandbox/files.ts'
import type { Delivery } from './delivery.ts'
import { isPackage, type Part, type Subject } from './subjects.ts'

/** Copies what users get of the subject's own folder. As in a host's cache, nothing is beside it. */
export function copySubject(subject: Subject, delivery: Delivery, root: string): void {
  const { path } = subject
  copyDelivered(path, delivery, root)
  addManifest(subject, root)
  if (isPackage(subject) || path.includes('node_modules') || hasLockFile(root)) linkDependencies(path, root)
}

export function copyDelivered(path: string, delivery: Delivery, root: string): void {
  const top = realpathSync(delivery.dir)
  // A link that leaves the folder leads nowhere on another machine.
  const filter = (source: string): boolean =>
    basename(source) !== '.git' && existsSync(source) && isInside(top, realpathSync(source))
  mkdirSync(root, { recursive: true })
  for (const file of delivery.files.map((each) => join(delivery.dir, each))) {
    const source = isInside(file, path) ? path : file
    if (isInside(path, source))
      cpSync(source, join(root, relative(path, source)), { recursive: true, dereference: true, filter })
  }
}

/** A marketplace's entry can stand in for the plugin's manifest. */
function addManifest({ host, listing }: Subject, root: string): void {
  const { manifests: [own, ...others] = [] } = host.layout ?? {}
  if (!listing || own === undefined || [own, ...others].some((name) => existsSync(join(root, name)))) return
  const { source: _source, strict: _strict, category: _category, tags: _tags, ...fields } = listing.fields
  mkdirSync(dirname(join(root, own)), { recursive: true })
  writeFileSync(join(root, own), JSON.stringify(fields))
}

function hasLockFile(root: string): boolean {
  return ['package-lock.json', 'npm-shrinkwrap.json', 'bun.lock', 'bun.lockb'].some((name) =>
    existsSync(join(root, name)),
  )
}

/** Stands in for an install, which would need the registry. It leaves out `devDependencies`, as an install does. */
function linkDependencies(path: string, root: string): void {
  for (const name of dependenciesOf(path)) {
    const installed = findInstalled(path, name)
    const link = join(root, 'node_modules', name)
    if (!installed || existsSync(link) || !isInside(root, link)) continue
    mkdirSync(dirname(link), { recursive: true })
    symlinkSync(realpathSync(installed), link, 'junction')
  }
}

export function dependenciesOf(path: string): string[] {
  const { dependencies, optionalDependencies, peerDependencies } = readManifest(path)
  return Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies })
}

export function findInstalled(path: string, name: string): string | undefined {
  return ancestors(realpathSync(path))
    .map((folder) => join(folder, 'node_modules', name))
    .find((folder) => existsSync(folder))
}

/** Takes a hook or an MCP server out of the copy's file that declares it. */
export function withhold({ file, fields }: Part): void {
  const isOther = (value: unknown): boolean => !isDeepStrictEqual(value, fields)
  function without(_key: string, value: unknown): unknown {
    if (Array.isArray(value))
      return value.filter((each) => isOther(each) && !(isRecord(each) && isDeepStrictEqual(each.hooks, [fields])))
    return isOther(value) ? value : undefined
  }
  writeFileSync(file, JSON.stringify(parseManifest(readFileSync(file, 'utf8')), without))
}
