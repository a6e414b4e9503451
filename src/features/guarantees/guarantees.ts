import type { History } from '../../messages/types.ts'
import { checkReplies } from './asks.ts'
import { explainBreach } from './proof.ts'
import { checkRoster } from './roster.ts'
import { checkDelivery, checkDuplicates, checkOrder, checkPhantoms } from './sends.ts'
import { type Guarantee, type Terms, toTerms } from './terms.ts'
import type { Breach, Check } from './violation.ts'

const CHECKS: Record<Guarantee, Check> = {
  delivery: checkDelivery,
  noDuplicates: checkDuplicates,
  order: checkOrder,
  noPhantoms: checkPhantoms,
  replies: checkReplies,
  roster: checkRoster,
}

export interface Violation extends Breach {
  guarantee: Guarantee
}

/** The final violations come first, and then the pending ones, which a later event could still resolve. */
export function findViolations(history: History, guarantees: readonly (Guarantee | Terms)[]): Violation[] {
  return guarantees
    .map(toTerms)
    .flatMap((terms) => CHECKS[terms.name](history, terms).map((breach) => ({ ...breach, guarantee: terms.name })))
    .sort((a, b) => Number(a.isPending ?? false) - Number(b.isPending ?? false))
}

/**
 * Finds the violations in what `look` gives. The call that explains an arrival may not have been reported yet, so a final
 * violation only counts if it is still there after a `sync`.
 */
export async function confirmViolations(
  find: (history: History) => Violation[],
  look: () => Promise<History>,
  sync: () => Promise<void>,
): Promise<{ history: History; violations: Violation[] }> {
  for (let previous: string | undefined; ; await sync()) {
    const history = await look()
    const violations = find(history)
    const [worst] = violations
    // Compare keys and not claims, because a claim counts duplicates and that count may keep growing.
    const current = `${worst?.guarantee} ${worst?.keys}`
    if (!worst || worst.isPending || current === previous) return { history, violations }
    previous = current
  }
}

export function explainViolations(violations: readonly Violation[], history: History): string {
  const [first, ...rest] = violations as [Violation, ...Violation[]]
  const others = rest.slice(0, 5).map(({ guarantee, claim }) => `Also '${guarantee}': ${claim}`)
  if (rest.length > others.length) others.push(`And ${rest.length - others.length} more.`)
  const main = explainBreach(`The guarantee '${first.guarantee}' is broken`, first, history)
  return others.length > 0 ? `${main}\n\n${others.join('\n')}` : main
}

/** Drops the pending violations if there is a final one. That one cut the wait short, so they may have resolved. */
export function preferFinal(violations: readonly Violation[]): Violation[] {
  const final = violations.filter(({ isPending }) => !isPending)
  return final.length > 0 ? final : [...violations]
}
