import { createHash } from 'node:crypto'
import { closeSync, mkdirSync, openSync, readdirSync, rmdirSync, rmSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { readStart } from '../../base/json-lines.ts'
import { TRACE_FILE } from './format.ts'

const LOCK_FILE = '.lock'

/** The folders that this process is writing to. */
const open = new Set<string>()

/** A folder name for a test, safe on any file system. `id` tells apart tests whose titles come out alike. */
export function traceName(title: string, id: string): string {
  const words = title
    .normalize('NFKD')
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? ['test']
  return `${words.join('-').slice(0, 60).replace(/-$/, '')}-${createHash('sha256').update(id).digest('hex').slice(0, 6)}`
}

/**
 * Starts a trace with its header, in place of those of earlier runs. If another run of the test is using `wanted`, it
 * takes `<wanted>-2`, and so on. Returns the folder.
 */
export function claimFolder(wanted: string, header: string): string {
  for (let number = 1; ; number++) {
    const dir = number === 1 ? wanted : `${wanted}-${number}`
    mkdirSync(dir, { recursive: true })
    if (ifUnused(dir, () => writeFileSync(join(dir, TRACE_FILE), header))) {
      open.add(dir)
      removeOldTraces(wanted)
      return dir
    }
  }
}

export function releaseFolder(dir: string, { keep }: { keep: boolean }): void {
  open.delete(dir)
  if (!keep) removeTrace(dir)
}

/** Removes the traces in `wanted` and its numbered siblings, unless their run is still going. Returns whether it saw any. */
export function removeOldTraces(wanted: string): boolean {
  try {
    const name = basename(wanted)
    const found = readdirSync(dirname(wanted))
      .filter((other) => other.startsWith(name) && /^(-\d+)?$/.test(other.slice(name.length)))
      .map((other) => join(dirname(wanted), other))
    for (const dir of found) if (ifUnused(dir, () => rmSync(join(dir, TRACE_FILE), { force: true }))) removeIfEmpty(dir)
    return found.length > 0
  } catch {
    // There are no traces yet, or the folder cannot be written, which the writer reports.
    return false
  }
}

export function removeTrace(dir: string): void {
  try {
    rmSync(join(dir, TRACE_FILE))
  } catch {
    // The user has removed it already.
  }
  removeIfEmpty(dir)
}

function removeIfEmpty(dir: string): void {
  try {
    rmdirSync(dir)
  } catch {
    // The user has put something beside the trace, or another run has just taken the folder.
  }
}

/** The lock keeps two runs from both finding the folder unused. Returns whether `change` ran. */
function ifUnused(dir: string, change: () => void): boolean {
  const lock = join(dir, LOCK_FILE)
  try {
    closeSync(openSync(lock, 'wx'))
  } catch (error) {
    if (['EEXIST', 'ENOENT'].includes((error as NodeJS.ErrnoException).code ?? '')) return false
    throw error
  }
  try {
    if (isInUse(dir)) return false
    change()
    return true
  } finally {
    rmSync(lock, { force: true })
  }
}

// Another process keeps its folder until it ends, because it reads a finished trace again for its reports.
function isInUse(dir: string): boolean {
  if (open.has(dir)) return true
  try {
    const pid = Number(/"pid":(\d+)/.exec(readStart(join(dir, TRACE_FILE)))?.[1])
    return pid > 0 && pid !== process.pid && process.kill(pid, 0)
  } catch {
    // There is no trace, or its process has ended.
    return false
  }
}
