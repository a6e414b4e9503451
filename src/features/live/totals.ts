import type { LiveOutcome } from '../../../mock-llm/internal.ts'

export interface Totals {
  /** Requests that were meant for a provider. */
  requests: number
  /** Those that it answered. */
  reached: number
  usage: { input: number; output: number }
  /** US dollars, of the requests whose cost is known. */
  cost: number
  /** How many requests have an unknown cost. If any has, `cost` is only a lower bound. */
  unknown: number
  /** The models that the provider says answered. */
  models: string[]
}

/** Outcomes that are not live are ignored. */
export function totalsOf(outcomes: readonly ({ live?: LiveOutcome } | undefined)[]): Totals {
  const all = outcomes.flatMap((outcome) => outcome?.live ?? [])
  const sum = (of: (live: LiveOutcome) => number | undefined): number =>
    all.reduce((total, live) => total + (of(live) ?? 0), 0)
  return {
    requests: all.length,
    reached: all.filter(({ reached }) => reached).length,
    usage: { input: sum(({ usage }) => usage?.input), output: sum(({ usage }) => usage?.output) },
    cost: sum(({ cost }) => cost),
    unknown: all.filter(({ cost }) => cost === undefined).length,
    models: [...new Set(all.flatMap(({ model }) => model ?? []))],
  }
}

export function describeTotals({ requests, usage, cost, unknown }: Totals): string {
  const price = unknown === 0 ? dollars(cost) : `at least ${dollars(cost)} (${unknown} of unknown cost)`
  return `${requests} request${requests === 1 ? '' : 's'}, ${usage.input} tokens in, ${usage.output} out, ${price}`
}

export function dollars(amount: number): string {
  return `$${amount.toLocaleString('en-US', { minimumFractionDigits: 2, maximumFractionDigits: 6 })}`
}
