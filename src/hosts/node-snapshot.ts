import { createHash, randomUUID } from 'node:crypto'
import { existsSync, statSync } from 'node:fs'
import { mkdir, rename, rm, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { execa } from 'execa'
import { compileCacheDir } from './compile-cache.ts'

// V8 is tuned for a process that lives long, and an agent under test lives for seconds.
const SHORT_LIFE = [
  // It would otherwise optimise the WebAssembly of fetch's HTTP parser in every process, and wait for that as it exits.
  '--liftoff-only',
  // A boot keeps most of what it allocates, so collecting early frees little.
  '--min-semi-space-size=16',
  '--initial-old-space-size=128',
  // The module loader gets hot just as its work is over.
  '--invocation-count-for-maglev=10000',
  '--invocation-count-for-turbofan=50000',
]

const builds = new Map<string, Promise<void>>()

export interface SnapshotOptions {
  /**
   * Compiles every function as its module loads. The compile cache then has them all, and a first turn compiles
   * nothing. It is a loss for code that misses that cache.
   */
  eager?: boolean
}

/**
 * Node's first arguments, for a quicker start. A Node that is built as a shared library, as conda's is, has no startup
 * snapshot and compiles its own modules in every process. Making one also shows that this Node knows the flags.
 */
export async function snapshotArgs({ eager = false }: SnapshotOptions = {}): Promise<string[]> {
  const flags = [...SHORT_LIFE, ...(eager ? ['--no-lazy'] : []), '--snapshot-blob']
  const blob = compileCacheDir(`node-${identity(flags)}.blob`)
  if (blob === undefined) return []
  if (!existsSync(blob) && !builds.has(blob)) builds.set(blob, build(flags, blob))
  await builds.get(blob)
  return existsSync(blob) ? [...flags, blob] : []
}

// A worker or a fork of the host's must not inherit our flags.
function entryScript(flags: readonly string[]): string {
  return `require('node:v8').startupSnapshot.addDeserializeCallback(() => process.execArgv.splice(0, ${flags.length + 1}))`
}

// Node refuses the snapshot of any other build.
function identity(flags: readonly string[]): string {
  const { size, mtimeMs } = statSync(process.execPath)
  const facts = [process.execPath, size, mtimeMs, process.arch, process.versions, flags, entryScript(flags)]
  return createHash('sha256').update(JSON.stringify(facts)).digest('hex').slice(0, 12)
}

async function build(flags: readonly string[], blob: string): Promise<void> {
  const partial = `${blob}.${randomUUID()}`
  const script = `${partial}.cjs`
  try {
    await mkdir(dirname(blob), { recursive: true })
    await writeFile(script, entryScript(flags))
    const args = [...flags, partial, '--build-snapshot', script]
    await execa(process.execPath, args, { extendEnv: false, stdio: 'ignore', timeout: 20_000 })
    await rename(partial, blob)
  } catch {
    // The project is read-only, or this Node makes no snapshots. It starts as it always does.
  } finally {
    await Promise.allSettled([rm(partial), rm(script)])
  }
}
