import { formatValue } from '../base/format.ts'
import type { Warnings } from '../core/warnings.ts'
import { formatFailure } from '../events/evidence.ts'
import { checkPattern, matches } from '../events/pattern.ts'
import type { TroupeEvent } from '../events/types.ts'
import type { Claim } from './claims.ts'
import type { MatcherOptions } from './judge.ts'
import type { MatcherResult } from './result.ts'
import { describeVacuous, whyNoMatchInList } from './vacuous.ts'

/** A list is complete, so there is nothing to wait for. */
export function judgeList(
  list: readonly TroupeEvent[],
  claim: Claim,
  wanted: boolean,
  { after, until }: MatcherOptions,
  warnings: Warnings,
): MatcherResult {
  const stranger = list.findIndex((event) => typeof event?.type !== 'string')
  if (stranger !== -1)
    throw new TypeError(`Item ${stranger} of the array is no event. For several agents, assert on the troupe.`)
  if (after && !list.includes(after)) throw new TypeError('`after` must be an event of the same array.')
  const events = list.slice(after ? list.indexOf(after) + 1 : 0)
  if (until instanceof Promise || until === 'end')
    throw new TypeError('An array of events does not wait, so `until` must be a pattern.')
  if (until !== undefined) {
    checkPattern(until)
    const end = events.findIndex((event) => matches(event, until))
    if (end === -1) throw new Error(`The list has no ${formatValue(until)} to judge at.`)
    events.length = end + 1
  }
  warnings.refuseIfStrict(describeVacuous(claim, wanted, (pattern) => whyNoMatchInList(pattern, list)))
  for (const event of events) claim.see(event)
  const [name = 'An empty list', ...others] = new Set(list.map(({ agent }) => agent))
  const withAgent = others.length > 0
  return {
    pass: claim.holds(),
    message: () =>
      formatFailure(`${withAgent ? 'The troupe' : name} ${claim.headline()}`, claim.evidence(events, withAgent)),
  }
}
