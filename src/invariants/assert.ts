import { Cutoff } from '../driver/stage.ts'
import { subjects } from '../driver/subject.ts'
import type { Troupe } from '../driver/types.ts'
import { formatValue } from '../events/format.ts'
import { aDuration, checkOptions } from '../hosts/options.ts'
import { checkChoice, explainViolations, findViolations, type Guarantee, type Violation } from './guarantees.ts'
import type { History } from './history.ts'
import { nextChange, observe } from './observe.ts'
import { currentRosters } from './roster.ts'

/**
 * Waits for what is under way to arrive and for the troupe to come to rest, and rejects if a guarantee is broken.
 *
 * @example
 * await checkGuarantees(troupe, ['delivery', 'noDuplicates', 'order'])
 */
export function checkGuarantees(
  troupe: Troupe,
  guarantees: readonly Guarantee[],
  options: { timeout?: number } = {},
): Promise<void> {
  const subject = subjects.get(troupe)
  if (!subject || subject.agent) throw new TypeError('Guarantees are checked on a troupe, and this is none.')
  const { stage } = subject
  checkChoice(guarantees, stage.recorder.options.messages)
  checkOptions('The check of guarantees', options, { timeout: aDuration })
  let last: { history: History; violations: Violation[] } | undefined
  const spec = {
    kind: 'assertion',
    call: { text: `expect(troupe).toKeepGuarantees(${formatValue(guarantees)})` },
    headline: () =>
      last?.violations.length
        ? explainViolations(last.violations, last.history)
        : 'Cannot tell whether the guarantees hold: the troupe never came to rest',
    evidence: () => (last?.violations.length ? [] : [subject.busy()]),
    timeout: options.timeout,
  } as const
  return stage.wait(spec, async (signal) => {
    for (let isAtRest = false, doubted = ''; ; ) {
      const history = await observe(subject)
      last = { history, violations: findViolations(history, guarantees) }
      const [worst] = last.violations
      if (worst && !worst.isPending) {
        if (worst.claim === doubted) throw new Cutoff('')
        // The call that explains an arrival may not have been heard of yet.
        doubted = worst.claim
        await subject.sync(signal)
        continue
      }
      if (!worst && isAtRest) return needSubstance(history, guarantees)
      await (worst ? nextChange(subject, history, signal) : subject.settle(signal))
      isAtRest = !worst
    }
  })
}

// A check with nothing to look at would always pass.
function needSubstance(history: History, guarantees: readonly Guarantee[]): void {
  if (guarantees.includes('roster') && currentRosters(history).length === 0)
    throw new Error(
      'There is no roster to check: have an agent read it after the last fault, and check `messages.roster`.',
    )
  if (guarantees.some((name) => name !== 'roster') && history.messages.length === 0)
    throw new Error('There is no message to check: `messages.sent` has recognised no tool call.')
}
