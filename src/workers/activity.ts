// We have no connection to a worker, so what it is doing has to be seen from outside.
import { now } from '../base/clock.ts'
import { shorten } from '../base/format.ts'
import { poll } from '../base/poll.ts'
import type { PendingWork } from '../core/agent/worker-adapter.ts'
import type { TroupeInternals } from '../core/internals.ts'
import { isListening, isReadingStdin } from '../process/input.ts'
import type { ProcessRow } from '../process/row.ts'
import { ageOf, hasProc, readTable } from '../process/table.ts'
import { QUIET_LOOKS } from '../process/until-waiting.ts'
import { QuietTime } from './quiet-time.ts'
import type { Run } from './worker.ts'

/** How long a sign of work counts. A hook ends in that time, and a prompt reaches the model. A daemon goes on. */
const PATIENCE_MS = 5000

/** Keeps the default deadlines still until the launch has called its model, waits for input, or has ended. */
export async function followBoot({ bootClock, options }: TroupeInternals, run: Run): Promise<void> {
  const { launch } = run
  const endBoot = bootClock.start()
  const shim = run.row.command()
  let quietLooks = 0
  const isBooted = async (): Promise<boolean> => {
    if (launch.frozen || run.events.sessions.length > 0) return true
    const family = familyOf(run, await readTable())
    // The shim reads its answer from stdin, which looks like a host that waits for input.
    if (family[0]?.command() === shim) return false
    quietLooks = isWaitingForInput(run, family) && !family.some((row) => row.isComputing()) ? quietLooks + 1 : 0
    return quietLooks === QUIET_LOOKS
  }
  await poll(isBooted, { maxPauseMs: 100, limitMs: options.bootTimeout, signal: launch.signal }).finally(endBoot)
}

/** Why a launch that stays alive may be about to open a turn, if it may. It completes "The worker ...". */
export function whyUnsettled(run: Run, table: readonly ProcessRow[]): string | undefined {
  const hasCalledModel = run.events.sessions.length > 0
  const logged = { what: 'has a prompt that has not reached its model', since: run.events.promptedAt }
  const pending = [run.requests.pendingWork, run.pendingWork?.(), logged].find(isCurrent)
  if (pending) return pending.what
  if (!hasProc) return hasCalledModel ? undefined : 'has not had a turn, and only Linux shows whether it has booted'
  const family = familyOf(run, table)
  if (!isWaitingForInput(run, family)) return hasCalledModel ? 'is not waiting for input' : 'is booting'
  const child = childAtWork(family)
  return child && `may be waiting for ${shorten(child.command())}`
}

/** Resolves when a launch whose model has had its last word shows no sign of going on, as it would for a Stop hook. */
export async function untilQuiet(run: Run, signal: AbortSignal): Promise<void> {
  const quiet = new QuietTime()
  let [pendingAt, wasComputing] = [now(), false]
  const isQuiet = async (): Promise<boolean> => {
    const family = familyOf(run, await readTable())
    const isComputing = family.some((row) => row.isComputing())
    const isPending = isCurrent(run.pendingWork?.())
    if (isPending) pendingAt = now()
    // An idle host wakes now and then for its timers, so one look that finds it computing means nothing.
    const isAtWork = isPending || (isComputing && wasComputing) || (hasProc && childAtWork(family) !== undefined)
    wasComputing = isComputing
    return (quiet.hasSettled(isAtWork) && !isComputing) || now() - pendingAt >= PATIENCE_MS
  }
  // Listing processes may fail, which the end of the test reports.
  await poll(isQuiet, { maxPauseMs: 25, signal }).catch(() => {})
}

function isCurrent(work?: PendingWork): boolean {
  return work !== undefined && (work.since === undefined || Date.now() - work.since < PATIENCE_MS)
}

function childAtWork(family: readonly ProcessRow[]): ProcessRow | undefined {
  // A server of its own, such as an MCP server, waits for input too.
  const isAtWork = (row: ProcessRow): boolean =>
    ageOf(row) < PATIENCE_MS &&
    !family.some(({ parent }) => parent === row.pid) &&
    !isReadingStdin(row.pid) &&
    !isListening(row.pid)
  return family.slice(1).find(isAtWork)
}

function isWaitingForInput({ waitsOn, row }: Run, family: readonly ProcessRow[]): boolean {
  return family.some(({ pid }) => (waitsOn === 'socket' ? isListening(pid) : isReadingStdin(pid, row.pid)))
}

/** Its process, and then those below it. */
function familyOf(run: Run, table: readonly ProcessRow[]): ProcessRow[] {
  const family = new Set(table.filter(({ pid }) => pid === run.row.pid))
  for (const member of family) for (const row of table) if (row.parent === member.pid) family.add(row)
  return [...family]
}
