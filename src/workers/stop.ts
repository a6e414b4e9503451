// Whether a failing exit is a crash, in a worker that the troupe has asked to stop.
import type { TroupeInternals } from '../core/internals.ts'
import { sendSignal } from '../process/signal.ts'
import type { Run } from './worker.ts'

/**
 * Call it just before the stop. It gives a function for the time of the exit, which tells whether anything but a crash
 * explains a failing code. Hosts give one for a task that is cut short, for a last turn that failed, and for a lost caller.
 */
export function excuseForExit(troupe: TroupeInternals, run: Run): () => boolean {
  const { launch, events, row, waitsOn, isInteractive, caller } = run
  const last = troupe.timeline.events.findLast((event) => event.type === 'turn.end' && launch.owns(event))
  const hasFailed = last?.type === 'turn.end' && last.status !== 'completed'
  if (!waitsOn || isInteractive || hasFailed || !sendSignal(row.pid, 0)) return () => true
  const wasInTurn = events.isInTurn()
  return () =>
    troupe.signal.aborted
      ? wasInTurn || row.parent !== process.pid
      : troupe.agents.get(caller)?.running.length === 0 || !sendSignal(row.parent, 0)
}
