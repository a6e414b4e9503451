import { readlinkSync } from 'node:fs'
import { HOME_MARKER } from '../../../process/ownership.ts'
import { procRow } from '../../../process/table-proc.ts'
import type { Answer, HeldCall } from '../linux/held-call.ts'
import { type Owner, ownerOf } from './processes.ts'

const EVERY_PROCESS = -1

/** Lets `kill` reach only the troupe's own processes, so that a scripted `pkill node` spares the user's. */
export function superviseKill(call: HeldCall, { cell, home }: Owner): Answer {
  // Inside a sandbox with pids of its own, a process can name none that is outside it.
  if (readlinkSync(`/proc/${call.thread}/ns/pid`) !== readlinkSync('/proc/self/ns/pid')) return 'allow'
  const target = call.integer(0)
  if (target === EVERY_PROCESS) return 'EPERM'
  // A negative number names a group by its leader, and 0 the caller's own group.
  const row = target === 0 ? undefined : procRow(Math.abs(target))
  if (!row || ownerOf(row.pid)?.cell === cell) return 'allow'
  // The test's own code may have started it, as it does a worker.
  return row.environment().includes(`${HOME_MARKER}=${home}`) ? 'allow' : 'EPERM'
}
