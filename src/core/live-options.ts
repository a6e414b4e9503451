import type { PROVIDER_NAMES } from '../../mock-llm/internal.ts'

export type ProviderName = (typeof PROVIDER_NAMES)[number]

export type FormatName = 'openai-chat' | 'openai-responses' | 'anthropic-messages' | 'gemini'

/** How a host reaches real providers. */
export interface LiveSupport {
  /** The wire format that it speaks to a script, and to any provider that is not in `providers`. */
  format: FormatName
  /** Those that the adapter sets the host up for, by `context.model`. The host speaks each one's own format. */
  providers?: readonly ProviderName[]
}

export type Effort = 'low' | 'medium' | 'high' | 'extreme'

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
  /** US dollars. The agent stops once the whole run has spent this. Default: `TROUPE_LIVE_BUDGET`, or 5. */
  budget?: number
  /** A `.json`, `.yaml` or `.yml` file that gets the replies as a script, if the test passes. */
  record?: string | URL
  /** How often a failed turn in which nothing can have run is tried again. Default 1. */
  retries?: number
}
