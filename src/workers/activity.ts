// We have no connection to a worker, so what it is doing has to be seen from outside.
import { shorten } from '../base/format.ts'
import { poll } from '../base/poll.ts'
import type { TroupeInternals } from '../core/internals.ts'
import { isListening, isReadingStdin } from '../process/input.ts'
import type { ProcessRow } from '../process/row.ts'
import { ageOf, hasProc, readTable } from '../process/table.ts'
import { QUIET_LOOKS } from '../process/until-waiting.ts'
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
  if (Date.now() - Math.max(run.promptedAt?.() ?? 0, run.events.promptedAt) < PATIENCE_MS)
    return 'has a prompt that has not reached its model'
  if (!hasProc) return hasCalledModel ? undefined : 'has not had a turn, and only Linux shows whether it has booted'
  const family = familyOf(run, table)
  if (!isWaitingForInput(run, family)) return hasCalledModel ? 'is not waiting for input' : 'is booting'
  // A server of its own, such as an MCP server, waits for input too.
  const isAtWork = (row: ProcessRow): boolean =>
    ageOf(row) < PATIENCE_MS &&
    !family.some(({ parent }) => parent === row.pid) &&
    !isReadingStdin(row.pid) &&
    !isListening(row.pid)
  const child = family.slice(1).find(isAtWork)
  return child && `may be waiting for ${shorten(child.command())}`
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
