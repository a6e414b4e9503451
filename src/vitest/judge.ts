import { Cutoff } from '../driver/stage.ts'
import type { Subject } from '../driver/subject.ts'
import type { Evidence } from '../events/evidence.ts'
import { formatValue } from '../events/format.ts'
import { matches } from '../events/pattern.ts'
import { positionOf } from '../events/position.ts'
import type { EventPattern, TroupeEvent } from '../events/types.ts'
import type { Watched } from '../events/watched.ts'
import { abortable } from '../process/deadline.ts'
import type { WaitOptions } from '../scenario/define.ts'
import type { Claim } from './claims.ts'
import { describeVacuous, whyNoMatch } from './vacuous.ts'

export interface MatcherOptions extends WaitOptions {
  /**
   * Judge once this event has been logged, or this promise has resolved, and not once the troupe is at rest.
   * With `'end'`, the test goes on at once, and the assertion is judged when the test ends.
   */
  until?: EventPattern | PromiseLike<unknown> | 'end'
}

const UNTIL_HINT = 'If it is meant to be busy, say when to judge: { until: patternOrPromise }'
const TIMEOUT_HINT = "It waits for the test's own calls. Await them first, or give it a longer { timeout }."

/**
 * Resolves if the claim turns out as `wanted`, and rejects with the explanation if not. An answer that a later event
 * could overturn only counts once the troupe is at rest, or at `until`.
 */
export function judge(
  subject: Subject,
  claim: Claim,
  wanted: boolean,
  { until, timeout, ...options }: MatcherOptions,
  site: Error,
): Watched<void> {
  const { stage, agent } = subject
  const after = positionOf(stage.timeline, options.after)
  const [untilPromise, untilEvent] = isPromise(until) ? [until] : [undefined, until === 'end' ? undefined : until]
  if (untilEvent !== undefined) stage.checkPattern(untilEvent)
  const isAsWanted = (): boolean => claim.holds() === wanted

  // While the claim stands as wanted, only the wait for the moment to judge can have failed.
  const headline = (): string => {
    if (!isAsWanted()) return `${agent ?? 'The troupe'} ${claim.headline()}`
    const barrier = untilPromise
      ? 'the `until` promise never resolved'
      : untilEvent
        ? `${formatValue(untilEvent)} never came`
        : 'the troupe never came to rest'
    return `Cannot tell what ${agent ?? 'the troupe'} will still log: ${barrier}`
  }
  const evidence = (): Evidence[] => {
    if (!isAsWanted()) return [...claim.evidence(stage.timeline.since(after, agent), !agent), ...subject.evidence()]
    if (until !== undefined) return subject.evidence()
    const busy = subject.busy()
    const isOnlyCalls = busy[1].length > 0 && subject.runningTurns().length === 0
    return [busy, ['Fix', [isOnlyCalls ? TIMEOUT_HINT : UNTIL_HINT]]]
  }

  const watch = async (signal: AbortSignal): Promise<void> => {
    const looksRight = Promise.withResolvers<void>()
    const see = (event: TroupeEvent): boolean => {
      claim.see(event)
      if (isAsWanted()) looksRight.resolve()
      return claim.isFinal() || (untilEvent !== undefined && matches(event, untilEvent))
    }
    const decided = stage.timeline.find(see, { agent, after, signal })
    if (isAsWanted()) looksRight.resolve()
    if (untilEvent !== undefined || claim.isFinal()) return void (await decided)
    const moment = untilPromise
      ? abortable(untilPromise, signal).then(() => subject.sync(signal))
      : looksRight.promise.then(() => subject.settle(signal))
    await Promise.race([decided, moment]).catch((reason) => {
      // A process that has gone logs nothing more, and neither does one that is still busy when its test has ended.
      const isOver = reason === subject.gone?.reason || (until === 'end' && reason instanceof Cutoff)
      if (!isOver || !isAsWanted()) throw reason
    })
  }

  const call = { agent, text: `expect(${agent ?? 'troupe'})${wanted ? '' : '.not'}.${claim.text}` }
  const ends = untilPromise ? undefined : subject.gone
  const work = async (signal: AbortSignal): Promise<void> => {
    await watch(signal)
    if (!isAsWanted()) throw new Cutoff(until === 'end' ? 'It was judged when the test ended.' : '')
    const events = stage.timeline.since(after, agent)
    stage.warnings.refuseIfStrict(
      describeVacuous(claim, wanted, (pattern) => whyNoMatch(pattern, subject, events)),
      site,
    )
  }
  return stage.wait({ kind: 'assertion', call, headline, evidence, ends, timeout }, work, site)
}

function isPromise(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === 'function'
}
