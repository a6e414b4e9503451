import { createHash, randomUUID } from 'node:crypto'
import { statSync } from 'node:fs'
import { mkdir, open, rename, rm, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { compileCacheDir } from './compile-cache.ts'

// Node clears `console.Console` as it writes a snapshot, so the script puts it aside for hide-tuning.ts. It must load no
// module: with one such as node:v8, Node aborts when a worker thread loads node:net.
const SCRIPT = 'console.keptConsole = console.Console'

/** Builds that are under way, and those that failed and are not worth another try. */
const builds = new Map<string, Promise<void>>()

/**
 * Resolves with the path of a startup snapshot for this Node and these V8 flags, which it builds if there is none or
 * it is damaged. A Node that is a shared library, as conda's is, has no snapshot of its own and compiles its built-in
 * modules in every process. A successful build also shows that this Node knows the flags.
 */
export async function prepareSnapshot(flags: readonly string[]): Promise<string | undefined> {
  const blob = compileCacheDir(`snapshot-${identity(flags)}.blob`)
  if (blob === undefined || isIntact(blob)) return blob
  if (!builds.has(blob)) builds.set(blob, build(flags, blob))
  await builds.get(blob)
  if (!isIntact(blob)) return undefined
  builds.delete(blob)
  return blob
}

// Node refuses the snapshot of any other build.
function identity(flags: readonly string[]): string {
  const { size, mtimeMs } = statSync(process.execPath)
  const facts = [process.execPath, size, mtimeMs, process.arch, process.versions, flags, SCRIPT]
  return createHash('sha256').update(JSON.stringify(facts)).digest('hex').slice(0, 12)
}

// Node crashes on a damaged snapshot, and a checksum of its 12 MB would slow down every test file. So a finished
// snapshot gets a modification time that is computed from its size. Writing to it, or cutting it short, breaks the
// match.
function sealTime(size: number): Date {
  // In steps of two seconds from the year 2000, which every file system can store.
  return new Date(Date.UTC(2000, 0) + size * 2000)
}

function isIntact(blob: string): boolean {
  try {
    const { size, mtimeMs } = statSync(blob)
    return mtimeMs === sealTime(size).getTime()
  } catch {
    return false
  }
}

async function build(flags: readonly string[], blob: string): Promise<void> {
  const partial = `${blob}.${randomUUID()}`
  const script = `${partial}.cjs`
  try {
    await mkdir(dirname(blob), { recursive: true })
    await writeFile(script, SCRIPT)
    const args = [...flags, `--snapshot-blob=${partial}`, '--build-snapshot', script]
    const { execa } = await import('execa')
    await execa(process.execPath, args, { extendEnv: false, stdio: 'ignore', timeout: 20_000 })
    await seal(partial)
    await rename(partial, blob)
  } catch {
    // The project is read-only, or this Node makes no snapshots. The host then starts without one.
  } finally {
    await Promise.allSettled([rm(partial), rm(script)])
  }
}

async function seal(path: string): Promise<void> {
  const file = await open(path, 'r+')
  try {
    // After a power cut, the file could otherwise have its size and time but not its content.
    await file.sync()
    await file.utimes(new Date(), sealTime((await file.stat()).size))
  } finally {
    await file.close()
  }
}
