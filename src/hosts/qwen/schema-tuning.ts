import { existsSync } from 'node:fs'
import { mkdir } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { ownFile } from '../../base/own-file.ts'
import { preloadArg } from '../../base/preload-arg.ts'
import { compileCacheDir } from '../kit/tuning/compile-cache.ts'
import type { Tuning } from '../kit/tuning/node-tuning.ts'
import type { SchemaCacheSettings } from './schema-cache.ts'

/** The name is a hash of its content, so a release that checks schemas in another way has no such file. */
const CHUNK = 'chunk-FM3J33MR'

/** Lets Qwen Code remember which schemas are valid. `bin` is its script. */
export async function cacheSchemas(bin: string): Promise<Tuning> {
  const module = join(dirname(bin), 'chunks', `${CHUNK}.js`)
  const dir = compileCacheDir(`qwen-schemas-${CHUNK}`)
  if (dir === undefined || !existsSync(module)) return { args: [], env: {} }
  await mkdir(dir, { recursive: true }).catch(() => {})
  return {
    args: [preloadArg(ownFile('schema-cache', import.meta.url))],
    env: { TROUPE_SCHEMA_CACHE: JSON.stringify({ module, dir } satisfies SchemaCacheSettings) },
  }
}
