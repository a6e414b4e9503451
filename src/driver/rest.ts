import { isChatter } from '../events/fields.ts'
import type { Timeline } from '../events/timeline.ts'
import type { TroupeEvent } from '../events/types.ts'
import type { Connection } from '../hosts/host.ts'
import { abortable } from '../process/deadline.ts'
import type { Lifecycle } from './lifecycle.ts'
import type { AgentPlan } from './plan.ts'
import type { Stage } from './stage.ts'

export interface Member {
  name: string
  lifecycle: Lifecycle
  plan: AgentPlan
  sessionLog(): Promise<TroupeEvent[]>
}

/** A troupe's agents, by name. */
export type Cast = ReadonlyMap<string, Member>

type Question = (connection: Connection, name: string) => Promise<unknown> | undefined

/**
 * A troupe is at rest when none of the test's calls is in flight, and every running host has then confirmed that it is
 * idle without anyone logging a thing meanwhile.
 */
export async function settle(stage: Stage, cast: Cast, signal: AbortSignal): Promise<void> {
  const inFlight = (): Promise<unknown>[] =>
    [...stage.pending].flatMap((wait) => (wait.kind === 'work' ? wait.settled : []))
  do {
    await abortable(Promise.all(inFlight()), signal)
    await askUntilQuiet(stage.timeline, cast, (connection) => connection.idle('all'), signal)
  } while (inFlight().length > 0)
}

/** Less than rest: resolves when each agent is idle, or waits for a tool or a model that may never answer. */
export function pause({ timeline }: Stage, cast: Cast, signal: AbortSignal): Promise<void> {
  const blocked = async (connection: Connection, agent: string): Promise<void> => {
    const opens = ({ type }: { type: string }): boolean => type === 'tool.call' || type === 'llm.request'
    const events = timeline.of(agent)
    const life = events.slice(events.findLastIndex(({ type }) => type === 'process.start'))
    const open = new Set<string | number>()
    for (const event of life) {
      if (event.type === 'tool.call' || event.type === 'tool.result')
        open[opens(event) ? 'add' : 'delete'](event.callId)
      if (event.type === 'llm.request' || event.type === 'llm.response')
        open[opens(event) ? 'add' : 'delete'](event.index)
    }
    if (open.size === 0) await timeline.find(opens, { agent, after: timeline.head, signal })
    await connection.sync?.()
  }
  return askUntilQuiet(
    timeline,
    cast,
    (connection, name) => Promise.race([connection.idle('all'), blocked(connection, name)]),
    signal,
  )
}

// One round is not enough: an agent can wake one that has answered.
async function askUntilQuiet(timeline: Timeline, cast: Cast, ask: Question, signal: AbortSignal): Promise<void> {
  for (let quiet = false; !quiet; ) {
    const mark = timeline.head
    await askEach(cast.values(), ask, signal)
    quiet = timeline.since(mark).every(isChatter)
  }
}

/** A host that is frozen, or dies while it is asked, has nothing more to say. */
export async function askEach(members: Iterable<Member>, ask: Question, signal: AbortSignal): Promise<void> {
  const answers = [...members].map(async ({ name, lifecycle: { launch } }) => {
    if (!launch.connection || launch.frozen || launch.signal.aborted) return
    await abortable(Promise.resolve(ask(launch.connection, name)), launch.signal).catch((error) => {
      if (!launch.signal.aborted && !launch.endedBy) throw error
    })
  })
  await abortable(Promise.all(answers), signal)
}
