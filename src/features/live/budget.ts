import { formatValue } from '../../base/format.ts'
import { poll } from '../../base/poll.ts'
import { takeSlot } from '../../process/slots.ts'
import type { EnterEnd, Ledger, Sender } from './ledger.ts'
import { dollars } from './totals.ts'

const DEFAULT_DOLLARS = 5
const DEFAULT_MAX_UNKNOWN = 20

/** What a whole run may spend, in all its processes. */
export class Budget {
  /** Whether the user has set an amount. */
  readonly isGiven: boolean
  readonly #ledger: Ledger
  readonly #dollars: number
  /** The run stops once this many requests have an unknown cost. */
  readonly #maxUnknown: number

  /** `own` is an agent's budget. The lower of that and `TROUPE_LIVE_BUDGET` applies. */
  constructor(ledger: Ledger, own?: number) {
    const given = [own ?? [], readDollars() ?? []].flat()
    this.isGiven = given.length > 0
    this.#ledger = ledger
    this.#dollars = this.isGiven ? Math.min(...given) : DEFAULT_DOLLARS
    this.#maxUnknown = readMaxUnknown() ?? (this.isGiven ? 1 : DEFAULT_MAX_UNKNOWN)
  }

  /** Throws if no further request may be sent. */
  check(): void {
    const { cost, unknown } = this.#ledger.totals()
    if (cost >= this.#dollars) throw new Error(this.#explainSpent('is used up', cost))
    if (unknown < this.#maxUnknown) return
    throw new Error(
      `The budget of ${dollars(this.#dollars)} cannot be kept, since the cost of ${unknown} of the run's requests is unknown: ` +
        'a reply was cut short, had no usage or came from a model without a price. ' +
        `Give the model \`prices\`, or raise TROUPE_LIVE_MAX_UNKNOWN. See ${this.#ledger.file}`,
    )
  }

  /**
   * Puts a request in the ledger once there is room for it, unless it is given up first. Throws as `check` does.
   * It waits only for the provider's replies to other requests, which never wait for an agent.
   */
  async enter(sender: Sender, worstCase: number | undefined, isGivenUp: () => boolean): Promise<EnterEnd | undefined> {
    // Open requests may be another process's, so only the ledger shows when they end.
    const entered = await poll(
      async () => {
        // With the slot, two processes cannot both take the same room.
        const release = await takeSlot(`ledger ${this.#ledger.file}`, 1)
        try {
          if (isGivenUp()) return true
          // A provider bills for more than a request shows, such as its own tools and stored files.
          const reserved = worstCase === undefined ? undefined : Math.max(worstCase, this.#ledger.dearest())
          return this.#hasRoomFor(reserved) && this.#ledger.enter(sender, reserved)
        } finally {
          release()
        }
      },
      { maxPauseMs: 200 },
    )
    return typeof entered === 'function' ? entered : undefined
  }

  /** Throws if the run has spent more than it may. */
  checkOverrun(): void {
    const { cost } = this.#ledger.totals()
    // The sum of many small amounts has a rounding error.
    if (cost > this.#dollars + 1e-9) throw new Error(this.#explainSpent('is used up and overrun', cost))
  }

  /** A request that might not fit goes alone, since most cost a small part of what they reserve. */
  #hasRoomFor(amount: number | undefined): boolean {
    // Read first, so that a request which ends between the two looks is counted twice rather than missed.
    const open = this.#ledger.reserved()
    this.check()
    const { cost, unknown } = this.#ledger.totals()
    const atWorst = [...open, amount].reduce((sum: number, each) => sum + (each ?? 0), cost)
    const unpriced = open.filter((each) => each === undefined).length
    return open.length === 0 || (atWorst <= this.#dollars && unknown + unpriced < this.#maxUnknown)
  }

  #explainSpent(state: string, cost: number): string {
    const fix = this.isGiven ? '' : ' That is the default, and TROUPE_LIVE_BUDGET sets another.'
    return `The budget of ${dollars(this.#dollars)} ${state}: the run has spent ${dollars(cost)}.${fix} See ${this.#ledger.file}`
  }
}

/** Whether a failure's text has one of the errors above. */
export function isAboutBudget(failure: string): boolean {
  return failure.includes('The budget of $')
}

function readDollars(): number | undefined {
  const given = process.env.TROUPE_LIVE_BUDGET?.trim()
  if (!given) return undefined
  if (/^\$?(\d+\.?\d*|\.\d+)$/.test(given)) return Number(given.replace('$', ''))
  throw new TypeError(`TROUPE_LIVE_BUDGET must be US dollars, such as 2.50, got ${formatValue(given)}.`)
}

function readMaxUnknown(): number | undefined {
  const given = process.env.TROUPE_LIVE_MAX_UNKNOWN?.trim()
  if (!given) return undefined
  if (/^[1-9]\d*$/.test(given)) return Number(given)
  throw new TypeError(`TROUPE_LIVE_MAX_UNKNOWN must be a whole number from 1 up, got ${formatValue(given)}.`)
}
