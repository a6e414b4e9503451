import { Cutoff } from '../driver/stage.ts'
import type { Subject } from '../driver/subject.ts'
import type { Evidence } from '../events/evidence.ts'
import { formatValue } from '../events/format.ts'
import { checkPattern, matches } from '../events/pattern.ts'
import type { EventPattern, TroupeEvent } from '../events/types.ts'
import { abortable } from '../process/deadline.ts'
import type { WaitOptions } from '../scenario/define.ts'
import type { Claim } from './claims.ts'

export interface MatcherOptions extends WaitOptions {
  /** Judge once this event has been logged, or this promise has resolved, and not once the troupe is at rest. */
  until?: EventPattern | PromiseLike<unknown>
}

const UNTIL_HINT: Evidence = ['Fix', ['If it is meant to be busy, say when to judge: { until: patternOrPromise }']]

/**
 * Resolves if the claim turns out as `wanted`, and rejects with the explanation if not. An answer that a later event
 * could overturn only counts once the troupe is at rest, or at `until`.
 */
export function judge(subject: Subject, claim: Claim, wanted: boolean, options: MatcherOptions): Promise<void> {
  const { stage, agent } = subject
  const after = options.after?.seq ?? -1
  const [untilPromise, untilEvent] = isPromise(options.until) ? [options.until] : [undefined, options.until]
  if (untilEvent !== undefined) checkPattern(untilEvent)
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
    return options.until === undefined ? [subject.busy(), UNTIL_HINT] : subject.evidence()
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
      // A process that has gone logs nothing more, so what holds now holds for good.
      if (reason !== subject.gone?.reason || !isAsWanted()) throw reason
    })
  }

  const call = { agent, text: `expect(${agent ?? 'troupe'})${wanted ? '' : '.not'}.${claim.text}` }
  const ends = untilPromise ? undefined : subject.gone
  return stage.wait({ kind: 'assertion', call, headline, evidence, ends, timeout: options.timeout }, async (signal) => {
    await watch(signal)
    if (!isAsWanted()) throw new Cutoff('')
  })
}

function isPromise(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === 'function'
}
