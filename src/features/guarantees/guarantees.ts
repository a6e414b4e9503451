import { formatValue } from '../../base/format.ts'
import type { Messages } from '../../messages/description.ts'
import type { History } from '../../messages/types.ts'
import { checkReplies } from './asks.ts'
import { checkRoster } from './roster.ts'
import { checkDelivery, checkDuplicates, checkOrder, checkPhantoms } from './sends.ts'
import { type Breach, type Check, explainBreach } from './violation.ts'

const CHECKS = {
  delivery: checkDelivery,
  noDuplicates: checkDuplicates,
  order: checkOrder,
  noPhantoms: checkPhantoms,
  replies: checkReplies,
  roster: checkRoster,
} satisfies Record<string, Check>

/** What a plugin promises of its messages. docs/guarantees.md defines each. */
export type Guarantee = keyof typeof CHECKS

export interface Violation extends Breach {
  guarantee: Guarantee
}

/** Those that are final come before those that a later event could put right. */
export function findViolations(history: History, guarantees: readonly Guarantee[]): Violation[] {
  return guarantees
    .flatMap((guarantee) => CHECKS[guarantee](history).map((breach) => ({ ...breach, guarantee })))
    .sort((a, b) => Number(a.isPending ?? false) - Number(b.isPending ?? false))
}

/**
 * Finds the violations in what `look` gives. The call that explains an arrival may not have been reported yet, so a final
 * violation only counts if it is still there after a `sync`.
 */
export async function confirmViolations(
  guarantees: readonly Guarantee[],
  look: () => Promise<History>,
  sync: () => Promise<void>,
): Promise<{ history: History; violations: Violation[] }> {
  for (let previous: string | undefined; ; await sync()) {
    const history = await look()
    const violations = findViolations(history, guarantees)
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

/** Refuses a list of guarantees that cannot be checked with this description. */
export function checkGuaranteeNames(
  guarantees: unknown,
  messages: Messages | undefined,
): asserts guarantees is Guarantee[] {
  const names = Object.keys(CHECKS)
  if (!Array.isArray(guarantees) || guarantees.length === 0 || guarantees.some((name) => !names.includes(name)))
    throw new TypeError(`The guarantees are a list of some of ${names.join(', ')}. Got ${formatValue(guarantees)}.`)
  if (!messages)
    throw new TypeError("Guarantees need the `messages` option, which says how the plugin's messages show in events.")
  if (guarantees.includes('roster') && typeof messages.roster !== 'function')
    throw new TypeError("The guarantee 'roster' needs `messages.roster`, which reads the names out of a tool's result.")
}
