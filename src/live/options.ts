import type { LlmRequest } from '../../mock-llm/index.ts'
import { isUrl } from '../../mock-llm/internal.ts'
import { aString, checkOptions, isObject, oneOf, type Rule } from '../hosts/options.ts'
import { PROVIDER_NAMES, type ProviderName } from './providers.ts'

export const EFFORTS = ['low', 'medium', 'high', 'extreme'] as const
export type Effort = (typeof EFFORTS)[number]

/** US dollars for a million tokens. */
export interface Prices {
  input: number
  output: number
  /** Default: `input`. */
  cacheRead?: number
  /** Default: `input`. */
  cacheWrite?: number
}

/**
 * The real model that answers an agent.
 *
 * @example
 * const live: LiveOptions = { model: 'deepseek-v4-flash', effort: 'low', record: './greets.yaml' }
 */
export interface LiveOptions {
  /** The provider's id for it. It replaces whichever model the host asks for. */
  model: string
  /** Default: the maker that the model's id names, unless there is a `baseUrl`. */
  provider?: ProviderName
  /** As the provider's SDK takes it. `TROUPE_LIVE_BASE_URL` overrides it. */
  baseUrl?: string
  /** The variable that holds the key. Default: the provider's usual one. `TROUPE_LIVE_API_KEY` overrides it. */
  apiKeyEnv?: string
  /** Default: what the host asks for. */
  effort?: Effort
  /** Fields to set in each request's body, by their wire names. `null` removes one. */
  params?: Readonly<Record<string, unknown>>
  /** Default: those that `@pydantic/genai-prices` has for the provider and model. */
  prices?: Prices
  /** US dollars. The agent stops once the whole run has spent this. `TROUPE_LIVE_BUDGET` sets one for every agent. */
  budget?: number
  /** A `.json`, `.yaml` or `.yml` file that gets the replies as a script, if the test passes. */
  record?: string | URL
  /** How often a failed turn in which nothing can have run is tried again. Default 1. */
  retries?: number
}

/** What evals add to the options. It is not public. */
export interface CheckedLiveOptions extends LiveOptions {
  /** Gives the reason why a request must not be sent to the provider, or nothing. */
  checkRequest?(request: LlmRequest): string | undefined
}

const anAmount: Rule = ['US dollars, 0 or more', (value) => Number.isFinite(value) && (value as number) >= 0]

const RULES: Record<keyof LiveOptions, Rule> = {
  model: ["a model's id", (value) => typeof value === 'string' && /^\S+$/.test(value)],
  provider: oneOf(...PROVIDER_NAMES),
  baseUrl: aString,
  // Checked apart, since the value may be a key that must not be shown.
  apiKeyEnv: ["a variable's name", () => true],
  effort: oneOf(...EFFORTS),
  params: ['an object of fields', isObject],
  prices: ['{ input, output } in US dollars for a million tokens', isObject],
  budget: anAmount,
  record: [
    'the path of a .json, .yaml or .yml file',
    (value) => (typeof value === 'string' || isUrl(value)) && /\.(json|ya?ml)$/.test(String(value)),
  ],
  retries: ['a whole number', (value) => Number.isInteger(value) && (value as number) >= 0],
}

export function checkLive(where: string, live: CheckedLiveOptions): void {
  const { checkRequest, ...given } = live ?? {}
  checkOptions(where, checkRequest ? given : live, RULES)
  const { model, apiKeyEnv, prices } = live
  if (model === undefined) throw new TypeError(`${where} needs a model, such as { model: 'deepseek-v4-flash' }.`)
  if (apiKeyEnv !== undefined && !(typeof apiKeyEnv === 'string' && /^[A-Z_][A-Z\d_]*$/.test(apiKeyEnv))) {
    throw new TypeError(`${where}: 'apiKeyEnv' must be the name of a variable, such as 'MY_KEY', not the key itself.`)
  }
  if (prices === undefined) return
  checkOptions(`${where}, prices`, prices, {
    input: anAmount,
    output: anAmount,
    cacheRead: anAmount,
    cacheWrite: anAmount,
  })
  if (prices.input === undefined || prices.output === undefined) {
    throw new TypeError(`${where}: 'prices' needs both input and output, in US dollars for a million tokens.`)
  }
}
