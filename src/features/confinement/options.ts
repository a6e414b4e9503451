import { existsSync, mkdirSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { pathText } from '../../base/url.ts'
import { messageOf } from '../../base/values.ts'
import type { TroupeOptions } from '../../core/types.ts'
import { compileCacheDir } from '../../hosts/kit/tuning/compile-cache.ts'
import { HOSTS } from '../../hosts/list.ts'
import type { ConfineOptions } from '../../sandbox/confine/confinement.ts'

/** How a troupe with these options is confined, unless it is not. This creates each folder that is missing. */
export function confineOptions({
  confine = true,
  writable = [],
  baseDir = '.',
}: TroupeOptions): ConfineOptions | undefined {
  const folders = writable.map((folder) => makeWritableFolder(pathText(folder), baseDir))
  if (!confine) return undefined
  const cache = sharedCache()
  return {
    writable: cache ? [...folders, cache] : folders,
    guardedPrograms: [...new Set(HOSTS.map(({ command }) => command))],
    hidden: HOSTS.flatMap(({ machineSettings }) => machineSettings ?? []),
  }
}

function makeWritableFolder(given: string, baseDir: string): string {
  const path = given.startsWith('file:') ? fileURLToPath(given) : given
  if (/^~(\/|$)/.test(path))
    throw new TypeError(`The troupe: 'writable' has ${path}, but ~ is not expanded. Use path.join(os.homedir(), ...).`)
  const folder = [resolve(baseDir, path), resolve(path)].find((each) => existsSync(each)) ?? resolve(baseDir, path)
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new TypeError(`The troupe: 'writable' takes folders, and ${folder} is a file. Give the folder that holds it.`)
  try {
    mkdirSync(folder, { recursive: true })
  } catch (cause) {
    throw new Error(`The troupe: 'writable' has ${folder}, which cannot be created: ${messageOf(cause)}`, { cause })
  }
  return folder
}

function sharedCache(): string | undefined {
  const cache = compileCacheDir('')
  try {
    if (cache) mkdirSync(cache, { recursive: true })
    return cache
  } catch {
    // In a read-only project, the hosts do without it.
    return undefined
  }
}
