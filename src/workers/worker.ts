import { commandLine } from '../base/flags.ts'
import type { Launch } from '../core/agent/launch.ts'
import type { Lifecycle } from '../core/agent/lifecycle.ts'
import type { WorkerAdapter, WorkerCommand } from '../core/agent/worker-adapter.ts'
import type { Host, LoggedEvent } from '../core/host.ts'
import type { Evidence } from '../events/evidence.ts'
import type { SessionEvents } from '../events/session-events.ts'
import type { Timeline } from '../events/timeline.ts'
import type { EventInit } from '../events/types.ts'
import type { ProcessRow } from '../process/row.ts'
import type { LaunchFacts } from './match.ts'
import type { CallerRequests } from './requests.ts'

/** A worker's stdio belongs to its caller, and it has no scenario plugin. */
const NEVER_LOGGED = ['output', 'native', 'permission.ask', 'permission.reply', 'question', 'question.reply'] as const

/** An agent with `spawnedBy`. */
export type Worker = Lifecycle

/** A caller's attempt to run a host. */
export interface Attempt {
  /** The agent that ran it, or `'test'`. */
  caller: string
  command: string
  facts: LaunchFacts
}

/** An attempt that was let through, and the launch that came of it. */
export interface Run extends Attempt {
  id: string
  row: ProcessRow
  /** False for `--version` and the like. */
  isTask: boolean
  /** Where it waits for its next task, if it stays alive between turns. */
  waitsOn?: 'stdin' | 'socket'
  /** It waits for that task in a terminal. */
  isInteractive: boolean
  launch: Launch
  events: SessionEvents
  requests: CallerRequests
  /** The worker whose host and options it runs with. */
  presumed: Worker
  /** Absent until it is known which worker this is. */
  worker?: Worker
  /** What its adapter has emitted until then. */
  early: EventInit[]
  readLog?: WorkerCommand['readLog']
  editEvent?: WorkerCommand['editEvent']
  troupeEvidence?: WorkerCommand['troupeEvidence']
  pendingWork?: WorkerCommand['pendingWork']
}

export function adapterOf(worker: Worker): WorkerAdapter {
  return worker.options.host.worker as WorkerAdapter
}

/** The host as it behaves under another caller. `runs` gives the worker's runs so far. */
export function asWorker(host: Host, runs: () => readonly Run[]): Host {
  const readLog = async ({ name }: { name: string }, session?: string): Promise<LoggedEvent[]> => {
    if (session === undefined) throw new Error('It has no session until its first model request.')
    const run = runs().findLast(({ events }) => events.sessions.includes(session)) ?? runs().at(-1)
    if (run?.readLog) return run.readLog(session)
    throw new Error(`It keeps no log, as ${run?.caller} runs it. Use ${name}.events.`)
  }
  return { ...host, neverLogs: [...NEVER_LOGGED, ...(host.worker?.recordsHooks ? [] : (['hook'] as const))], readLog }
}

/** What a failure shows of a worker in place of its output, which only its parent gets and often prints. */
export function describeWorker(timeline: Timeline, worker: Worker, runs: readonly Run[]): Evidence[] {
  const { spawnedBy = '' } = worker.options
  const output = timeline.of(spawnedBy).flatMap((event) => (event.type === 'output' ? event.text : []))
  const unlaunched = `${spawnedBy} has not run ${adapterOf(worker).command} in a way that fits ${worker.name}`
  const silent = runs.findLast(({ launch }) => launch.signal.aborted && !launch.endedBy && !launch.requests?.size)
  const ofSilent = silent && [
    commandLine(silent.command, silent.facts.args),
    `ended before any model request. Its stderr went to ${silent.caller}.`,
  ]
  return [
    ['Launch', runs.length > 0 ? (ofSilent ?? []) : [unlaunched]],
    [`Output of ${spawnedBy}`, output.slice(-10).map((line) => line.slice(0, 400))],
  ]
}
