// Asks the hosts whether they have more to do. The docs call a troupe in which none has "at rest".

import { abortable } from '../base/deadline.ts'
import type { Evidence } from '../events/evidence.ts'
import { isBackground } from '../events/fields.ts'
import { formatEvent } from '../events/format.ts'
import type { Connection } from './host.ts'
import { type AgentInternals, agentsOf, type Target, type TroupeInternals } from './internals.ts'

type Question = (connection: Connection, name: string) => Promise<unknown> | undefined

/**
 * Resolves when none of the test's calls is in flight, and every running host has then confirmed that it is idle
 * without anyone logging a thing meanwhile.
 */
export async function waitUntilAllIdle(troupe: TroupeInternals, signal: AbortSignal): Promise<void> {
  do {
    await abortable(Promise.all(troupe.workInFlight.map(({ settled }) => settled)), signal)
    await askUntilQuiet(troupe, (connection) => connection.idle('all'), signal)
  } while (troupe.workInFlight.length > 0)
}

/** Resolves when each agent is idle, or waits for a tool or a model that may never answer. */
export function waitUntilIdleOrBlocked(troupe: TroupeInternals, signal: AbortSignal): Promise<void> {
  const { timeline } = troupe
  const blocked = async (connection: Connection, agent: string): Promise<void> => {
    const opens = ({ type }: { type: string }): boolean => type === 'tool.call' || type === 'llm.request'
    const events = timeline.of(agent)
    const ofThisLaunch = events.slice(events.findLastIndex(({ type }) => type === 'process.start'))
    const open = new Set<string | number>()
    for (const event of ofThisLaunch) {
      if (event.type === 'tool.call' || event.type === 'tool.result')
        open[opens(event) ? 'add' : 'delete'](event.callId)
      if (event.type === 'llm.request' || event.type === 'llm.response')
        open[opens(event) ? 'add' : 'delete'](event.index)
    }
    if (open.size === 0) await timeline.find(opens, { agent, after: timeline.head, signal })
    await connection.sync?.()
  }
  return askUntilQuiet(
    troupe,
    (connection, name) => Promise.race([connection.idle('all'), blocked(connection, name)]),
    signal,
  )
}

/** Resolves when all that the target's hosts have recorded is on the timeline and in their logs. */
export function syncLogs(target: Target, signal: AbortSignal): Promise<void> {
  return askEach(agentsOf(target), (connection) => connection.sync?.(), signal)
}

/** What keeps the troupe from being idle. */
export function describeBusy(troupe: TroupeInternals): Evidence {
  return ['Still busy', [...runningTurns(troupe), ...troupe.workInFlight.map((call) => call.headline())]]
}

/** A line for each agent that is in a turn, and for each worker that is running. */
export function runningTurns({ agents, timeline, workers, extensions }: TroupeInternals): string[] {
  const turns = [...agents.values()].flatMap(({ name, gone }) => {
    const events = timeline.of(name).filter((event) => !isBackground(event))
    const boundaries = new Map(
      events.filter(({ type }) => type.startsWith('turn.')).map(({ session, type }) => [session, type]),
    )
    const last = events.findLast(({ session }) => session === undefined || boundaries.get(session) === 'turn.start')
    const inTurn = [...boundaries.values()].includes('turn.start') && !gone.aborted
    return inTurn && last ? `${name} is in a turn, at ${formatEvent(last)}` : []
  })
  return [
    ...turns,
    ...workers.describeRunning(),
    ...extensions.flatMap((extension) => extension.describeBusy?.() ?? []),
  ]
}

// One round is not enough: an agent can wake one that has answered.
async function askUntilQuiet(
  { timeline, agents, extensions }: TroupeInternals,
  ask: Question,
  signal: AbortSignal,
): Promise<void> {
  for (let quiet = false; !quiet; ) {
    const mark = timeline.head
    await askEach([...agents.values()], ask, signal)
    await abortable(Promise.all(extensions.map((extension) => extension.untilAtRest?.(signal))), signal)
    quiet = timeline.since(mark).every(isBackground)
  }
}

/** A host that is frozen, or dies while it is asked, is passed over. */
async function askEach(agents: readonly AgentInternals[], ask: Question, signal: AbortSignal): Promise<void> {
  const answers = agents.map(async ({ name, launch }) => {
    if (!launch.connection || launch.frozen || launch.signal.aborted) return
    await abortable(Promise.resolve(ask(launch.connection, name)), launch.signal).catch((error) => {
      if (!launch.signal.aborted && !launch.endedBy) throw error
    })
  })
  await abortable(Promise.all(answers), signal)
}
