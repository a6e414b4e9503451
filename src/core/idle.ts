// Asks the hosts whether they have more to do. The docs call a troupe in which none has "at rest".

import { abortable } from '../base/deadline.ts'
import type { Evidence } from '../events/evidence.ts'
import { isBackground } from '../events/fields.ts'
import { formatEvent } from '../events/format.ts'
import { findOpen } from '../events/open-work.ts'
import type { Connection } from './host.ts'
import { type AgentInternals, agentsOf, type LaunchInternals, type Target, type TroupeInternals } from './internals.ts'

type Question = (connection: Connection, name: string, launch: LaunchInternals) => Promise<unknown> | undefined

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
  const blocks = ({ type }: { type: string }): boolean => type === 'tool.call' || type === 'llm.request'
  const blocked: Question = async (connection, agent, launch) => {
    let isBlocked = findOpen(timeline.of(agent)).some((event) => blocks(event) && launch.owns(event))
    while (!isBlocked) isBlocked = launch.owns(await timeline.find(blocks, { agent, after: timeline.head, signal }))
    await connection.sync?.()
  }
  return askUntilQuiet(troupe, (...asked) => Promise.race([asked[0].idle('all'), blocked(...asked)]), signal)
}

/** Resolves when all that the target's hosts have recorded is on the timeline and in their logs. */
export function syncLogs(target: Target, signal: AbortSignal): Promise<void> {
  return askEach(agentsOf(target), (connection) => connection.sync?.(), signal)
}

/** What keeps the troupe from being idle. */
export function describeBusy(troupe: TroupeInternals): Evidence {
  return ['Still busy', [...runningTurns(troupe), ...troupe.workInFlight.map((call) => call.headline())]]
}

/** A line for each agent that is in a turn, and for whatever keeps an extension busy. */
export function runningTurns({ agents, timeline, extensions }: TroupeInternals): string[] {
  const turns = [...agents.keys()].flatMap((name) => {
    const events = timeline.of(name).filter((event) => !isBackground(event))
    const sessions = findOpen(events).flatMap(({ type, session }) => (type === 'turn.start' ? [session] : []))
    const last = events.findLast(({ session }) => session === undefined || sessions.includes(session))
    return sessions.length > 0 && last ? `${name} is in a turn, at ${formatEvent(last)}` : []
  })
  return [...turns, ...extensions.flatMap((extension) => extension.describeBusy?.() ?? [])]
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
  const launches = agents.flatMap(({ name, running }) => running.map((launch) => ({ name, launch })))
  const answers = launches.map(async ({ name, launch }) => {
    if (!launch.connection || launch.frozen) return
    await abortable(Promise.resolve(ask(launch.connection, name, launch)), launch.signal).catch((error) => {
      if (!launch.signal.aborted && !launch.endedBy) throw error
    })
  })
  await abortable(Promise.all(answers), signal)
}
