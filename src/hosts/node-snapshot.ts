import { createHash, randomUUID } from 'node:crypto'
import { existsSync, statSync } from 'node:fs'
import { mkdir, rename, rm, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { execa } from 'execa'
import { compileCacheDir } from './compile-cache.ts'

// V8 would otherwise optimise the WebAssembly of fetch's HTTP parser in every process, and wait for that as it exits.
const FLAGS = ['--liftoff-only', '--snapshot-blob']

// A worker or a fork of the host's must not inherit our flags.
const SCRIPT = `require('node:v8').startupSnapshot.addDeserializeCallback(() => {
  process.execArgv.splice(0, ${FLAGS.length + 1})
})`

const builds = new Map<string, Promise<void>>()

/**
 * Node's first arguments, for a quicker start. A Node that is built as a shared library, as conda's is, has no startup
 * snapshot and compiles its own modules in every process. Making one also shows that this Node knows the flags.
 */
export async function snapshotArgs(): Promise<string[]> {
  const blob = compileCacheDir(`node-${identity()}.blob`)
  if (blob === undefined) return []
  if (!existsSync(blob) && !builds.has(blob)) builds.set(blob, build(blob))
  await builds.get(blob)
  return existsSync(blob) ? [...FLAGS, blob] : []
}

// Node refuses the snapshot of any other build.
function identity(): string {
  const { size, mtimeMs } = statSync(process.execPath)
  const facts = [process.execPath, size, mtimeMs, process.arch, process.versions, FLAGS, SCRIPT]
  return createHash('sha256').update(JSON.stringify(facts)).digest('hex').slice(0, 12)
}

async function build(blob: string): Promise<void> {
  const partial = `${blob}.${randomUUID()}`
  const script = `${partial}.cjs`
  try {
    await mkdir(dirname(blob), { recursive: true })
    await writeFile(script, SCRIPT)
    const args = [...FLAGS, partial, '--build-snapshot', script]
    await execa(process.execPath, args, { extendEnv: false, stdio: 'ignore', timeout: 20_000 })
    await rename(partial, blob)
  } catch {
    // The project is read-only, or this Node makes no snapshots. It starts as it always does.
  } finally {
    await Promise.allSettled([rm(partial), rm(script)])
  }
}
