import { existsSync } from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import type { ProcessRow, ProcessTable, StartSpan } from './row.ts'
import { readCim } from './table-cim.ts'
import { procRow, procStart, readProc } from './table-proc.ts'
import { readPs } from './table-ps.ts'

const windows = process.platform === 'win32'
export const hasProc: boolean = process.platform === 'linux' && existsSync('/proc/self/stat')
// The clock of Windows moves in steps of 16 ms, and `ps` rounds down to seconds. Linux's `ps` rounds twice.
const CLOCK_SLACK_MS = windows ? 20 : 2000

export const readTable: ProcessTable = shareScans(hasProc ? readProc : windows ? readCim : readPs)

/** How often a process can be looked up without much cost. */
export const POLL_MS: number = hasProc ? 10 : 100

/** Nothing, if the process has ended. */
export async function readRow(pid: number): Promise<ProcessRow | undefined> {
  return hasProc ? procRow(pid) : (await readTable()).find((row) => row.pid === pid)
}

/** When a child started. Call it straight after the spawn, with the `Date.now()` from before it. */
export function startSpanOf(pid: number, before: number): StartSpan {
  if (!hasProc) return { earliest: before - CLOCK_SLACK_MS, latest: Date.now() + (windows ? CLOCK_SLACK_MS : 0) }
  const start = procStart(pid)
  return { earliest: start ?? 0, latest: start ?? 0 }
}

/**
 * Lets callers share the next scan. A caller never gets a scan that began before its call, which could be out of
 * date.
 */
export function shareScans(scan: ProcessTable): ProcessTable {
  let running: Promise<unknown> = Promise.resolve()
  let next: Promise<ProcessRow[]> | undefined
  return () => {
    if (next) return next
    next = running.then(async () => {
      await setImmediate()
      next = undefined
      return scan()
    })
    running = next.catch(() => {})
    return next
  }
}
