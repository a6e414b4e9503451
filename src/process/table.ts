import { existsSync } from 'node:fs'
import { uptime } from 'node:os'
import { setImmediate } from 'node:timers/promises'
import { isOn } from '../base/switches.ts'
import type { ProcessRow, ProcessTable, StartSpan } from './row.ts'
import { procRow, procStart, readProc } from './table-proc.ts'
import { readPs } from './table-ps.ts'
import { readWindowsTable } from './windows/table.ts'

const windows = process.platform === 'win32'
// The variable makes Linux take the path of macOS, so that tests can run that path.
export const hasProc: boolean = process.platform === 'linux' && !isOn('TROUPE_NO_PROC') && existsSync('/proc/self/stat')
const TICK_MS = 10
// The clock of Windows moves in steps of 16 ms, and `ps` rounds down to seconds. Linux's `ps` rounds twice.
const CLOCK_SLACK_MS = windows ? 20 : 2000

export const readTable: ProcessTable = shareScans(hasProc ? readProc : windows ? readWindowsTable : readPs)

/** How often a process can be looked up without much cost. */
export const POLL_MS: number = hasProc || windows ? 10 : 100

/** Nothing, if the process has ended. */
export async function readRow(pid: number): Promise<ProcessRow | undefined> {
  return hasProc ? procRow(pid) : (await readTable()).find((row) => row.pid === pid)
}

/** About how many milliseconds ago the process started. `ps` can be out by a second or two. */
export function ageOf({ start }: ProcessRow): number {
  return Math.max(0, hasProc ? uptime() * 1000 - start * TICK_MS : Date.now() - start)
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
