import { readdirSync } from 'node:fs'
import { HOME_MARKER } from '../../../process/ownership.ts'
import type { ProcessRow } from '../../../process/row.ts'
import { sendSignal } from '../../../process/signal.ts'
import { procRow } from '../../../process/table-proc.ts'
import { ENDING_SIGNALS, SIGNAL_CALLS } from '../linux/filter.ts'
import type { Answer, HeldCall } from '../linux/held-call.ts'
import { trySyscall } from '../linux/syscall.ts'
import { hasOwnPids, isOwnedBy, type Owner } from './processes.ts'

const EVERY_PROCESS = -1

/** Lets a signal reach only the troupe's own processes, so that a scripted `pkill node` spares the user's. */
export function superviseSignal(call: HeldCall, owner: Owner, onRefusal: (target: string) => void): Answer {
  // Inside a sandbox with pids of its own, a process can name none that is outside it.
  if (hasOwnPids(call.thread)) return 'allow'
  const target = call.integer(0)
  // The test's own code may have started it, as it does a worker. One that has just ended has no owner any more.
  const isOutside = (row: ProcessRow): boolean =>
    !isOwnedBy(owner, row.pid) &&
    !row.environment().includes(`${HOME_MARKER}=${owner.home}`) &&
    procRow(row.pid) !== undefined
  const outsider = target === EVERY_PROCESS ? undefined : reachedBy(call, target).find(isOutside)
  if (!outsider && target !== EVERY_PROCESS) return 'allow'
  // A process that is ending shows no variables, and so may be the troupe's after all.
  const isCertain = outsider?.environment().some(Boolean) ?? true
  if (isCertain && ENDING_SIGNALS.includes(call.integer(SIGNAL_CALLS[call.name] as number)))
    onRefusal(outsider ? `process ${outsider.pid} (${outsider.command().split(' ', 1)})` : 'every process')
  return 'EPERM'
}

// A negative number names a group, which can outlive its leader, and 0 the caller's own group.
function reachedBy(call: HeldCall, target: number): ProcessRow[] {
  if (target > 0) return [procRow(target) ?? []].flat()
  const group = -target || trySyscall('getpgid', call.thread)
  if (!sendSignal(-group, 0)) return []
  const pids = readdirSync('/proc').map(Number)
  return pids.flatMap((pid) => (pid > 0 && trySyscall('getpgid', pid) === group && procRow(pid)) || [])
}
