import { createHash, randomUUID } from 'node:crypto'
import { existsSync, statSync } from 'node:fs'
import { mkdir, rename, rm, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { execa } from 'execa'
import { compileCacheDir } from './compile-cache.ts'

const HAS_SNAPSHOT = Boolean(Reflect.get(process.config.variables, 'node_use_node_snapshot'))

// A process that the host forks may run another Node, so it must not inherit the flag.
const SCRIPT = `require('node:v8').startupSnapshot.addDeserializeCallback(() => {
  process.execArgv.splice(process.execArgv.indexOf('--snapshot-blob'), 2)
})`

const builds = new Map<string, Promise<unknown>>()

/**
 * Node's arguments for a quicker start. A Node that is built as a shared library, as conda's and most distributions'
 * are, comes without a startup snapshot and compiles its own modules in every process. This makes it one, once.
 */
export async function snapshotArgs(hasOwn = HAS_SNAPSHOT): Promise<string[]> {
  const blob = hasOwn ? undefined : compileCacheDir(`node-${identity()}.blob`)
  if (blob === undefined) return []
  if (!existsSync(blob) && !builds.has(blob)) builds.set(blob, build(blob))
  await builds.get(blob)
  return existsSync(blob) ? ['--snapshot-blob', blob] : []
}

// Node refuses the snapshot of any other build.
function identity(): string {
  const { size, mtimeMs } = statSync(process.execPath)
  const facts = [process.execPath, size, mtimeMs, process.arch, process.versions]
  return createHash('sha256').update(JSON.stringify(facts)).digest('hex').slice(0, 12)
}

async function build(blob: string): Promise<void> {
  const partial = `${blob}.${randomUUID()}`
  const script = `${partial}.cjs`
  try {
    await mkdir(dirname(blob), { recursive: true })
    await writeFile(script, SCRIPT)
    const args = ['--snapshot-blob', partial, '--build-snapshot', script]
    await execa(process.execPath, args, { extendEnv: false, stdio: 'ignore', timeout: 20_000 })
    await rename(partial, blob)
  } catch {
    // The project is read-only, or this Node makes no snapshots. It starts as it always does.
  } finally {
    await Promise.allSettled([rm(partial), rm(script)])
  }
}
