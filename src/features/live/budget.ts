import { formatValue } from '../../base/format.ts'
import type { Ledger } from './ledger.ts'
import { dollars } from './totals.ts'

/** US dollars for the whole run: the lower of an agent's own and the one for all. */
export function readBudget(own?: number): number | undefined {
  const given = process.env.TROUPE_LIVE_BUDGET?.trim()
  if (!given) return own
  if (/^\$?(\d+\.?\d*|\.\d+)$/.test(given))
    return Math.min(Number(given.replace('$', '')), own ?? Number.POSITIVE_INFINITY)
  throw new TypeError(`TROUPE_LIVE_BUDGET must be US dollars, such as 2.50, got ${formatValue(given)}.`)
}

/** Throws unless it is certain that some of the budget is left. */
export function checkBudget(ledger: Ledger, budget: number | undefined): void {
  if (budget === undefined) return
  const { cost, unknown } = ledger.totals()
  const limit = `The budget of ${dollars(budget)}`
  if (cost >= budget) throw new Error(`${limit} is used up: the run has spent ${dollars(cost)}. See ${ledger.file}`)
  if (unknown === 0) return
  throw new Error(
    `${limit} cannot be kept, since the cost of ${unknown} of the run's requests is unknown: ` +
      `a reply was cut short, had no usage or came from a model without a price. See ${ledger.file}`,
  )
}
