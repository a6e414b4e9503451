import type { LlmRequest } from '../../../mock-llm/index.ts'
import { aString, checkOptions, oneOf, type Rule } from '../../base/options.ts'
import { isUrl } from '../../base/url.ts'
import { isRecord } from '../../base/values.ts'
import type { Effort, LiveOptions } from '../../core/live-options.ts'
import { PROVIDER_NAMES } from './providers.ts'

export const EFFORTS: readonly Effort[] = ['low', 'medium', 'high', 'extreme']

/** What evals add to the options. It is not public. */
export interface CheckedLiveOptions extends LiveOptions {
  /** Gives the reason why a request must not be sent to the provider, or nothing. */
  checkRequest?(request: LlmRequest): string | undefined
  /** The caller reports an overrun of the budget, so that it does not count as the model's failure. */
  reportsOverrun?: boolean
}

const anAmount: Rule = ['US dollars, 0 or more', (value) => Number.isFinite(value) && (value as number) >= 0]

const RULES: Record<keyof LiveOptions, Rule> = {
  model: ["a model's id", (value) => typeof value === 'string' && /^\S+$/.test(value)],
  provider: oneOf(...PROVIDER_NAMES),
  baseUrl: aString,
  // Checked apart, since the value may be a key that must not be shown.
  apiKeyEnv: ["a variable's name", () => true],
  effort: oneOf(...EFFORTS),
  params: ['an object of fields', isRecord],
  prices: ['{ input, output } in US dollars for a million tokens', isRecord],
  budget: anAmount,
  record: [
    'the path of a .json, .yaml or .yml file',
    (value) => (typeof value === 'string' || isUrl(value)) && /\.(json|ya?ml)$/.test(String(value)),
  ],
  retries: ['a whole number', (value) => Number.isInteger(value) && (value as number) >= 0],
}

export function checkLive(where: string, live: CheckedLiveOptions): void {
  const { checkRequest, reportsOverrun: _, ...given } = live ?? {}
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
