import { at } from '../base/call-site.ts'
import { abortable } from '../base/deadline.ts'
import { formatValue } from '../base/format.ts'
import type { TrackedPromise } from '../base/tracked-promise.ts'
import { describeBusy, runningTurns, syncLogs, waitUntilAllIdle } from '../core/idle.ts'
import type { Target } from '../core/internals.ts'
import { WaitAborted } from '../core/wait-aborted.ts'
import { evidenceOf } from '../core/wait-for.ts'
import type { Evidence } from '../events/evidence.ts'
import { checkPattern, matches } from '../events/pattern.ts'
import { findPatternFlaw } from '../events/pattern-flaws.ts'
import { positionOf } from '../events/position.ts'
import type { EventPattern, TroupeEvent } from '../events/types.ts'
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
const STILL_IN_FORCE = 'The assertion had passed, but stays in force until the test next acts on the troupe.'
const END_SOONER_HINT = 'If this may happen later, say when the assertion ends: { until: patternOrPromise }'
const TIMEOUT_HINT = "It waits for the test's own calls. Await them first, or give it a longer { timeout }."

/**
 * Resolves if the claim turns out as `wanted`, and rejects with the explanation if not. An answer that a later event
 * could overturn only counts once the troupe is at rest, or at `until`. Without `until`, such an event still fails
 * the test until the test next acts.
 */
export function judge(
  target: Target,
  claim: Claim,
  wanted: boolean,
  { until, timeout, ...options }: MatcherOptions,
  site: Error,
): TrackedPromise<void> {
  const { troupe } = target
  const { name: agent, gone } = target.agent ?? {}
  const after = positionOf(troupe.timeline, options.after)
  const [untilPromise, untilEvent] = isPromise(until) ? [until] : [undefined, until === 'end' ? undefined : until]
  if (untilEvent !== undefined) {
    checkPattern(untilEvent)
    troupe.warnings.refuseIfStrict(findPatternFlaw(untilEvent))
  }
  const isAsWanted = (): boolean => claim.holds() === wanted
  let lastSeen = after
  const show = (event: TroupeEvent): void => {
    if (event.seq > lastSeen) claim.see(event)
    lastSeen = event.seq
  }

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
    if (!isAsWanted()) return [...claim.evidence(troupe.timeline.since(after, agent), !agent), ...evidenceOf(target)]
    if (until !== undefined) return evidenceOf(target)
    const busy = describeBusy(troupe)
    const isOnlyCalls = busy[1].length > 0 && runningTurns(troupe).length === 0
    return [busy, ['Fix', [isOnlyCalls ? TIMEOUT_HINT : UNTIL_HINT]]]
  }

  const watch = async (signal: AbortSignal): Promise<void> => {
    const looksRight = Promise.withResolvers<void>()
    const see = (event: TroupeEvent): boolean => {
      show(event)
      if (isAsWanted()) looksRight.resolve()
      return claim.isFinal() || (untilEvent !== undefined && matches(event, untilEvent))
    }
    const decided = troupe.timeline.find(see, { agent, after, signal })
    if (isAsWanted()) looksRight.resolve()
    if (untilEvent !== undefined || claim.isFinal()) return void (await decided)
    const moment = untilPromise
      ? abortable(untilPromise, signal).then(() => syncLogs(target, signal))
      : looksRight.promise.then(() => waitUntilAllIdle(troupe, signal))
    await Promise.race([decided, moment]).catch((reason) => {
      // A process that has gone logs nothing more, and neither does one that is still busy when its test has ended.
      const isOver = reason === gone?.reason || (until === 'end' && reason instanceof WaitAborted)
      if (!isOver || !isAsWanted()) throw reason
    })
  }

  const keepInForce = async (): Promise<void> => {
    const { actions, timeline, signal } = troupe
    const isOver = (event: TroupeEvent): boolean => {
      if (troupe.actions !== actions) return true
      show(event)
      return !isAsWanted()
    }
    await timeline.find(isOver, { agent, after: lastSeen, signal })
    if (isAsWanted()) return
    const text = troupe.describe(`${headline()}\n${STILL_IN_FORCE}`, [...evidence(), ['Fix', [END_SOONER_HINT]]])
    troupe.fail(at(site, text))
  }

  const call = { agent, text: `expect(${agent ?? 'troupe'})${wanted ? '' : '.not'}.${claim.text}` }
  const ends = untilPromise ? undefined : gone
  const work = async (signal: AbortSignal): Promise<void> => {
    await watch(signal)
    if (!isAsWanted()) throw new WaitAborted(until === 'end' ? 'It was judged when the test ended.' : '')
    const events = troupe.timeline.since(after, agent)
    troupe.warnings.refuseIfStrict(
      describeVacuous(claim, wanted, (pattern) => whyNoMatch(pattern, target, events)),
      site,
    )
    if (until === undefined && !claim.isFinal()) keepInForce().catch((error) => troupe.fail(error))
  }
  return troupe.wait({ kind: 'assertion', call, headline, evidence, ends, timeout }, work, site)
}

function isPromise(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === 'function'
}
