import { createHash } from 'node:crypto'
import { existsSync, realpathSync, statSync } from 'node:fs'
import { join, sep } from 'node:path'
import { pathToFileURL } from 'node:url'
import { ownFile } from '../../base/own-file.ts'
import { preloadArg } from '../../base/preload-arg.ts'
import type { Env } from '../../sandbox/env.ts'
import { CACHE, type Installation } from '../install/program.ts'
import { compileCacheDir } from '../kit/tuning/compile-cache.ts'
import type { Tuning } from '../kit/tuning/node-tuning.ts'

const PRELOAD = ownFile('resolve-cache', import.meta.url)

/**
 * Lets dsh remember where its own imports lead. That holds only for a copy from `troupe install`, which nothing else
 * changes and no plugin lies in. A user's NODE_OPTIONS may bring a loader, which has to see every import.
 */
export function cacheResolutions({ path, source }: Installation, profile: string, userEnv?: Env): Tuning {
  const modules = path.slice(0, path.indexOf(`${sep}node_modules${sep}`, path.lastIndexOf(`${sep}hosts${sep}`)))
  const installed = statSync(join(modules, 'inventory.json'), { throwIfNoEntry: false })
  const identity = JSON.stringify([path, installed?.mtimeMs, process.version])
  const file = compileCacheDir(`dsh-imports-${createHash('sha256').update(identity).digest('hex').slice(0, 12)}.json`)
  if (source !== CACHE || !installed || userEnv?.NODE_OPTIONS || file === undefined) return { args: [], env: {} }
  const urlOf = (dir: string): string => `${pathToFileURL(realpathSync(dir)).href}/`
  // An installed plugin may have brought its own copy of one of dsh's packages.
  const hasPackages = existsSync(join(profile, 'node_modules'))
  const settings = {
    file,
    inside: urlOf(join(modules, 'node_modules')),
    profile: hasPackages ? undefined : urlOf(profile),
  }
  return { args: [preloadArg(PRELOAD)], env: { TROUPE_RESOLVE_CACHE: JSON.stringify(settings) } }
}
