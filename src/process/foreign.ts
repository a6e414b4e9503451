// Processes that somebody else started. The system tells only their parent what becomes of them, so all this polls.

import { settlesWithin } from '../base/deadline.ts'
import { poll } from '../base/poll.ts'
import { type Child, killThroughShims } from './child.ts'
import type { Exit } from './exit.ts'
import type { ProcessRow } from './row.ts'
import { sendSignal } from './signal.ts'
import { POLL_MS, readRow, readTable } from './table.ts'

/** What can be done with a process, whoever started it. */
export interface RunningProcess extends Pick<Child, 'pid' | 'started' | 'exited' | 'isAlive' | 'stop'> {
  signal(name: 'SIGKILL' | 'SIGSTOP' | 'SIGCONT'): void | Promise<void>
  killAlone(): void | Promise<void>
}

/** Follows a process until it ends or `until` aborts. `readExit` asks its parent how it ended. */
export function watchProcess(
  row: ProcessRow,
  until: AbortSignal,
  readExit: () => Promise<Exit | undefined>,
): RunningProcess {
  let [isAlive, wasKilled] = [true, false]
  const ended = untilEnded(row, until)
  const exited = ended.then(async (): Promise<Exit> => {
    isAlive = false
    return wasKilled ? { code: null, signal: 'SIGKILL' } : ((await readExit()) ?? { code: null, signal: null })
  })
  const signal = async (name: NodeJS.Signals): Promise<void> => {
    wasKilled ||= name === 'SIGKILL'
    for (const { pid } of await readTree(row)) sendSignal(pid, name)
  }
  const killAlone = async (): Promise<void> => {
    wasKilled = true
    for (const { pid } of await readTree(row)) sendSignal(pid, pid === row.pid ? 'SIGKILL' : 'SIGCONT')
  }
  return {
    pid: row.pid,
    started: { earliest: row.start, latest: row.start },
    exited,
    signal,
    killAlone,
    isAlive: () => isAlive,
    async stop(graceMs) {
      for (const { pid } of await readTree(row)) {
        if (pid === row.pid) sendSignal(pid, 'SIGTERM')
        sendSignal(pid, 'SIGCONT')
      }
      if (!(await settlesWithin(graceMs, ended))) await killAlone()
      return exited
    },
  }
}

/** Resolves when the process has ended, or the signal has aborted. */
export async function untilEnded({ pid, start }: ProcessRow, signal: AbortSignal): Promise<void> {
  await poll(async () => (await readRow(pid))?.start !== start, { maxPauseMs: POLL_MS, signal })
}

/** Kills a process that only runs programs for us, and the one that it is running. Their daemons live on. */
export async function killRunner(runner: RunningProcess): Promise<void> {
  // A frozen runner cannot start a program while we look for it.
  await runner.signal('SIGSTOP')
  const table = await readTable()
  const own = table.find(({ pid }) => pid === runner.pid)
  for (const { pid, parent, start } of table) {
    // On Windows an orphan keeps its parent's pid, which the runner may have been given since.
    if (parent !== own?.pid || start < own.start) continue
    if (process.platform === 'win32') await killThroughShims(pid)
    else sendSignal(pid, 'SIGKILL')
  }
  await runner.killAlone()
}

/** The process and its descendants, apart from daemons. Its group cannot be used, since that is its caller's. */
async function readTree({ pid, start }: ProcessRow): Promise<Set<ProcessRow>> {
  const table = await readTable()
  const tree = new Set(table.filter((row) => row.pid === pid && row.start === start))
  for (const parent of tree) {
    for (const row of table) if (row.parent === parent.pid && row.group === parent.group) tree.add(row)
  }
  return tree
}
