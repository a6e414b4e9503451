// Processes that somebody else started. The system tells only their parent what becomes of them, so all this polls.
import { setTimeout } from 'node:timers/promises'
import type { ProcessRow } from './row.ts'
import { sendSignal } from './signal.ts'
import { POLL_MS, readRow, readTable } from './table.ts'

/** Resolves when the process has ended, or the signal has aborted. */
export async function untilEnded({ pid, start }: ProcessRow, signal: AbortSignal): Promise<void> {
  while (!signal.aborted && (await readRow(pid))?.start === start) await setTimeout(POLL_MS)
}

/** Signals the process and its descendants, apart from daemons. Its group cannot be used, since that is its caller's. */
export async function signalTree({ pid, start }: ProcessRow, name: NodeJS.Signals): Promise<void> {
  const table = await readTable()
  const tree = new Set(table.filter((row) => row.pid === pid && row.start === start))
  for (const parent of tree) {
    for (const row of table) if (row.parent === parent.pid && row.group === parent.group) tree.add(row)
  }
  for (const row of tree) sendSignal(row.pid, name)
}
