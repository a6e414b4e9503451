// pi's log has no turns, and has a prompt only once the extensions have seen it. So a worker notes both in a file.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { writeAtomically } from '../../base/files.ts'
import type { PendingWork } from '../../core/host.ts'
import type { LoggedEvent, TurnStatus } from '../../events/types.ts'

interface State {
  time: number
  /** Set while a prompt is on its way to the model. */
  isPrompted?: boolean
  ended?: { session: string; status: TurnStatus; error?: string }
}

export function writeState(dir: string, state: Omit<State, 'time'>): void {
  writeAtomically(join(dir, 'state.json'), JSON.stringify({ ...state, time: Date.now() }))
}

export function pendingPrompt(dir: string): PendingWork | undefined {
  const state = readState(dir)
  return state?.isPrompted ? { what: 'has a prompt that has not reached its model', since: state.time } : undefined
}

/** The session's log, with the end of its turn if that is the last thing that happened. */
export async function withTurnEnd(
  dir: string,
  session: string,
  read: () => Promise<LoggedEvent[]>,
): Promise<LoggedEvent[]> {
  // The state is read first, so that the log has all that came before it.
  const { time = 0, ended } = readState(dir) ?? {}
  const log = await read()
  const isLast = ended?.session === session && log.every((event) => event.time <= time)
  return isLast ? [...log, { type: 'turn.end', ...ended, time }] : log
}

function readState(dir: string): State | undefined {
  try {
    return JSON.parse(readFileSync(join(dir, 'state.json'), 'utf8'))
  } catch {
    // It has had no prompt yet.
    return undefined
  }
}
