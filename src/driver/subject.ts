import { type Evidence, nearestEvent } from '../events/evidence.ts'
import { formatValue } from '../events/format.ts'
import { checkPattern, matches } from '../events/pattern.ts'
import type { EventOf, EventPattern } from '../events/types.ts'
import type { WaitOptions } from '../scenario/define.ts'
import type { Stage } from './stage.ts'

/** What a wait or an assertion is about: one agent, or the whole troupe. */
export interface Subject {
  stage: Stage
  /** Absent for the troupe. */
  agent?: string
  /** Aborts when no more events can come. */
  gone?: AbortSignal
  evidence(): Evidence[]
  /** Resolves when the troupe has come to rest. */
  settle(signal: AbortSignal): Promise<void>
  /** Resolves when all that the subject's hosts have recorded is on the timeline. */
  sync(signal: AbortSignal): Promise<void>
  /** What keeps the troupe from coming to rest. */
  busy(): Evidence
}

/** The way from the objects that a test holds to their insides, for the matchers. */
export const subjects = new WeakMap<object, () => Subject>()

export function waitFor<const P extends EventPattern>(
  subject: Subject,
  pattern: P,
  options: WaitOptions = {},
): Promise<EventOf<P>> {
  const { stage, agent } = subject
  const after = options.after?.seq ?? -1
  return stage.wait(
    {
      headline: () => `${agent ?? 'The troupe'} never logged ${formatValue(pattern)}`,
      evidence: () => [nearestEvent(stage.timeline.since(after, agent), pattern, !agent), ...subject.evidence()],
      timeout: options.timeout,
      ends: subject.gone,
    },
    async (signal) => {
      checkPattern(pattern)
      return (await stage.timeline.find((event) => matches(event, pattern), { agent, after, signal })) as EventOf<P>
    },
  )
}
