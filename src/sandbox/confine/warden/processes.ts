// Whose each confined process is. A launch begins a session, a process only leaves its session by `setsid`, and the
// filter shows us each of those. So the session tells the owner, even of an orphan with an empty environment.
import { readFileSync, readlinkSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import type { Exit } from '../../../process/exit.ts'
import { AGENT_MARKER, HOME_MARKER } from '../../../process/ownership.ts'
import type { ProcessRow } from '../../../process/row.ts'
import { sendSignal } from '../../../process/signal.ts'
import { procRow, readProc, tryRead } from '../../../process/table-proc.ts'
import { collectChildren, watchExit } from '../linux/exits.ts'
import { trySyscall } from '../linux/syscall.ts'
import type { Actor, Report } from '../protocol.ts'

const MAX_SWEEPS = 200
const SWEEP_PAUSE_MS = 5

export interface Owner {
  /** A guest has none. */
  cell?: number
  home: string
  agent: string
  online?: boolean
  report(report: Report): void
}

const sessions = new Map<number, Owner>()
/** The processes whose end is still to be reported. */
const watched = new Map<number, Owner>()
let launching = 0

export function ownerOf(thread: number): Owner | undefined {
  return sessions.get(trySyscall('getsid', thread))
}

export function isOwnedBy({ cell, home }: Owner, pid: number): boolean {
  if (cell !== undefined) return ownerOf(pid)?.cell === cell
  // A guest shares the test's session. A copy that a process makes of itself is not announced, but its parent is.
  return [pid, procRow(pid)?.parent ?? 0].some((each) => watched.get(each)?.home === home)
}

/** Whether the thread is in a sandbox with pids of its own, such as bubblewrap's. */
export function hasOwnPids(thread: number): boolean {
  return readlinkSync(`/proc/${thread}/ns/pid`) !== readlinkSync('/proc/self/ns/pid')
}

export function pidOf(thread: number): number {
  // This succeeds for a process's first thread, and takes much less time than the file.
  if (trySyscall('tgkill', thread, thread, 0) === 0) return thread
  return Number(/^Tgid:\s*(\d+)/m.exec(readFileSync(`/proc/${thread}/status`, 'latin1'))?.[1])
}

/** A worker is in its caller's session, so the nearest process that has the troupe's variables names the agent. */
export function actorOf({ agent, home }: Owner, thread: number): Actor {
  const rows: ProcessRow[] = []
  for (let row = procRow(pidOf(thread)); row && row.pid !== process.pid; row = procRow(row.parent)) rows.push(row)
  const variables = rows.find((row) => row.environment().includes(`${HOME_MARKER}=${home}`))?.environment()
  const named = variables?.find((entry) => entry.startsWith(`${AGENT_MARKER}=`))?.slice(AGENT_MARKER.length + 1)
  return { agent: named ?? agent, lineage: rows.map(({ pid }) => pid) }
}

export function beginSession(thread: number, owner: Owner): void {
  sessions.set(tryRead(() => pidOf(thread)) ?? thread, owner)
}

/** Reports the process now, and later its end. */
export function announce(pid: number, owner: Owner, argv?: string[]): void {
  const row = procRow(pid)
  if (!row) return
  owner.report({ type: 'process', agent: owner.agent, pid, parent: row.parent, start: row.start, argv })
  if (watched.has(pid)) return
  watched.set(pid, owner)
  // The end of one of the warden's own children is reported when it is collected.
  if (row.parent !== process.pid || owner.cell === undefined) watchExit(pid, (exit) => reportExit(pid, exit))
}

/** No child is collected while `launch` runs, so the new one is known before its exit is. */
export async function whileLaunching<T extends { pid: number }>(owner: Owner, launch: () => Promise<T>): Promise<T> {
  launching++
  try {
    const launched = await launch()
    sessions.set(launched.pid, owner)
    watched.set(launched.pid, owner)
    return launched
  } finally {
    launching--
    setImmediate(collect)
  }
}

/** Returns whether any child is left. */
export function collect(): boolean {
  return launching > 0 || collectChildren(reportExit)
}

/** Kills what is left of a cell, or of all cells. Resolves with whether all of it has gone. */
export async function sweep(cell?: number): Promise<boolean> {
  let sweeps = 0
  // Each process that loses its parent becomes our child, so killing our children reaches them all in the end.
  for (; sweeps < MAX_SWEEPS && collect(); sweeps++) {
    const children = (await readProc()).filter(({ parent }) => parent === process.pid)
    const left = children.filter(({ group }) => cell === undefined || sessions.get(group)?.cell === cell)
    if (left.length === 0) break
    for (const { pid } of left) sendSignal(pid, 'SIGKILL')
    await setTimeout(SWEEP_PAUSE_MS)
  }
  for (const [session, owner] of sessions) if (owner.cell === cell) sessions.delete(session)
  return sweeps < MAX_SWEEPS
}

function reportExit(pid: number, exit?: Exit): void {
  watched.get(pid)?.report({ type: 'exit', pid, exit })
  watched.delete(pid)
}
