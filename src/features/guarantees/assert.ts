import { now } from '../../base/clock.ts'
import { settlesWithin } from '../../base/deadline.ts'
import { formatValue } from '../../base/format.ts'
import { aDuration, checkOptions } from '../../base/options.ts'
import type { TrackedPromise } from '../../base/tracked-promise.ts'
import { describeBusy, syncLogs, waitUntilAllIdle } from '../../core/idle.ts'
import { troupeInternals } from '../../core/internals.ts'
import { readRecords } from '../../core/records.ts'
import type { Troupe } from '../../core/types.ts'
import { WaitAborted } from '../../core/wait-aborted.ts'
import { formatFailure } from '../../events/evidence.ts'
import { draftDescription } from '../../messages/draft.ts'
import { readHistory } from '../../messages/history.ts'
import type { History } from '../../messages/types.ts'
import { findUnchecked, listNeeds } from './coverage.ts'
import { confirmViolations, explainViolations, findViolations, preferFinal } from './guarantees.ts'
import { keepInForce } from './in-force.ts'
import { nextChange, observe } from './observe.ts'
import { isAccepted } from './sends.ts'
import { type Guarantee, type GuaranteeOption, readGuarantees } from './terms.ts'
import { describeRosters, describeUnrecognised } from './unrecognised.ts'

const ABOUT_ARRIVALS: readonly Guarantee[] = ['noDuplicates', 'order', 'noPhantoms']
const IN_FLIGHT_MS = 2000

/**
 * Waits for what is under way to arrive and for the troupe to come to rest, and rejects if a guarantee is broken or
 * had nothing to look at.
 *
 * @example
 * await checkGuarantees(troupe, ['delivery', 'noDuplicates', 'order'])
 */
export function checkGuarantees(
  troupe: Troupe,
  guarantees: readonly GuaranteeOption[],
  options: { timeout?: number } = {},
): Promise<void> {
  return judgeGuarantees(troupe, guarantees, options)
}

/** The same for a matcher, which has to know whether the test awaits the result. */
export function judgeGuarantees(
  troupe: Troupe,
  guarantees: readonly GuaranteeOption[],
  options: { timeout?: number } = {},
): TrackedPromise<void> {
  const internals = troupeInternals(troupe)
  if (!internals) throw new TypeError('Guarantees are checked on a troupe, and this is none.')
  const { messages } = internals.options
  const draft = !messages && draftDescription(readHistory(readRecords(internals)))
  const terms = readGuarantees(guarantees, messages, draft ? ` A first draft:\n\n${draft}` : '')
  checkOptions('The check of guarantees', options, { timeout: aDuration })
  let explain: (() => string) | undefined
  const spec = {
    kind: 'assertion',
    call: { text: `expect(troupe).toKeepGuarantees(${formatValue(guarantees)})` },
    headline: () => explain?.() ?? 'Cannot tell whether the guarantees hold: the troupe never came to rest',
    evidence: () => (explain ? [] : [describeBusy(internals)]),
    timeout: options.timeout,
  } as const
  const site = new Error()
  const patience = Math.min(IN_FLIGHT_MS, (options.timeout ?? internals.options.timeout) / 2)
  let deadline: number | undefined
  // Without `delivery` a message may be lost, but one that is only late can still break another guarantee.
  const mayStillArrive = async (history: History, signal: AbortSignal): Promise<boolean> => {
    if (!terms.some(({ name }) => ABOUT_ARRIVALS.includes(name))) return false
    if (!history.messages.some((each) => isAccepted(each) && each.outcome === 'lost')) return false
    deadline ??= now() + patience
    return now() < deadline && settlesWithin(deadline - now(), nextChange(internals, history, signal))
  }
  return internals.wait(spec, async (signal) => {
    for (let isAtRest = false; ; ) {
      const { history, violations } = await confirmViolations(
        (each) => findViolations(each, terms),
        () => observe(internals),
        () => syncLogs({ troupe: internals }, signal),
      )
      const [worst] = violations
      explain = worst && (() => explainViolations(preferFinal(violations), history))
      if (worst && !worst.isPending) throw new WaitAborted('')
      if (!worst && isAtRest) {
        const unchecked = findUnchecked(
          history,
          terms.map(({ name }) => name),
        )
        if (unchecked.length === 0) {
          if (await mayStillArrive(history, signal)) continue
          return keepInForce(internals, terms, site)
        }
        explain = () => explainUnchecked(unchecked, history)
        // Keep waiting if a message has not arrived yet, because its arrival would give the guarantee something to check.
        if (unchecked.includes('roster') || !history.messages.some((each) => each.outcome === 'lost'))
          throw new WaitAborted('')
      }
      await (explain ? nextChange(internals, history, signal) : waitUntilAllIdle(internals, signal))
      isAtRest = !explain
    }
  })
}

function explainUnchecked(unchecked: readonly Guarantee[], history: History): string {
  const isRosterOnly = unchecked.every((name) => name === 'roster')
  const what = isRosterOnly ? 'no roster' : history.messages.length === 0 ? 'no message' : 'nothing'
  return formatFailure(`There is ${what} to check.\n${listNeeds(unchecked)}`, [
    ...(isRosterOnly ? [] : describeUnrecognised(history)),
    ...(unchecked.includes('roster') ? describeRosters(history) : []),
  ])
}
