import { type Evidence, lastEvents } from '../events/evidence.ts'
import { formatEvent } from '../events/format.ts'
import type { Connection } from '../hosts/host.ts'
import { abortable } from '../process/deadline.ts'
import type { Lifecycle } from './lifecycle.ts'
import type { Stage } from './stage.ts'
import type { Subject } from './subject.ts'

interface Member {
  name: string
  lifecycle: Lifecycle
}

/** A troupe's agents, by name. */
export type Cast = ReadonlyMap<string, Member>

/** One agent as a subject or, without `member`, the troupe. */
export function subjectOf(stage: Stage, cast: Cast, member?: Member): Subject {
  return {
    stage,
    agent: member?.name,
    gone: member?.lifecycle.gone,
    evidence: () => member?.lifecycle.evidence() ?? [lastEvents('Last events', stage.timeline.events, true)],
    settle: (signal) => settle(stage, cast, signal),
    sync: (signal) => askEach(member ? [member] : cast.values(), (connection) => connection.sync?.(), signal),
    busy: () => busy(stage, cast),
  }
}

/**
 * A troupe is at rest when none of the test's calls is in flight, and every running host has then confirmed that it is
 * idle without anyone logging a thing meanwhile. One round is not enough: an agent can wake one that has answered.
 */
async function settle(stage: Stage, cast: Cast, signal: AbortSignal): Promise<void> {
  const inFlight = (): Promise<unknown>[] =>
    [...stage.pending].flatMap((wait) => (wait.kind === 'work' ? wait.settled : []))
  for (let quiet = false; !quiet; ) {
    await abortable(Promise.all(inFlight()), signal)
    const mark = stage.timeline.head
    await askEach(cast.values(), (connection) => connection.idle(), signal)
    quiet = inFlight().length === 0 && stage.timeline.since(mark).every(({ type }) => type === 'output')
  }
}

// A host that is frozen, or dies while it is asked, has nothing more to say.
async function askEach(
  members: Iterable<Member>,
  ask: (connection: Connection) => Promise<void> | undefined,
  signal: AbortSignal,
): Promise<void> {
  const answers = [...members].map(async ({ lifecycle: { launch } }) => {
    if (!launch.connection || launch.frozen || launch.signal.aborted) return
    await abortable(Promise.resolve(ask(launch.connection)), launch.signal).catch((error) => {
      if (!launch.signal.aborted && !launch.endedBy) throw error
    })
  })
  await abortable(Promise.all(answers), signal)
}

function busy(stage: Stage, cast: Cast): Evidence {
  const turns = [...cast.values()].flatMap(({ name, lifecycle }) => {
    const events = stage.timeline.of(name).filter(({ type }) => type !== 'output')
    const boundary = events.findLast((event) => event.session === lifecycle.session && event.type.startsWith('turn.'))
    const last = events.at(-1)
    return boundary?.type === 'turn.start' && last && !lifecycle.gone.aborted
      ? `${name} is in a turn, at ${formatEvent(last)}`
      : []
  })
  const calls = [...stage.pending].flatMap((wait) => (wait.kind === 'work' ? wait.headline() : []))
  return ['Still busy', [...turns, ...calls]]
}
