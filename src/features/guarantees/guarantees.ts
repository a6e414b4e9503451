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

/** Those that are final come before those that a later event could put right. */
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
    // The claim would not do for this, because its count of copies may grow for ever.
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

/** A final violation ends the wait, so what is still pending beside it may only be under way. */
export function withoutUnderWay(violations: readonly Violation[]): Violation[] {
  const final = violations.filter(({ isPending }) => !isPending)
  return final.length > 0 ? final : [...violations]
}
