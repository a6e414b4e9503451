import type { LlmUsage } from '../../../mock-llm/internal.ts'
import type { LiveOptions, Prices } from '../../core/live-options.ts'
import { providerOf } from './endpoint.ts'

/** US dollars, or nothing if there is no price. `model` and `statedCost` are what the provider's reply says. */
export type Pricer = (usage: LlmUsage, model?: string, statedCost?: number) => number | undefined

export async function loadPricer(live: LiveOptions): Promise<Pricer> {
  const { prices } = live
  if (prices) return (usage) => costAt(prices, usage)
  const providerId = providerOf(live)
  if (!providerId) return () => undefined

  // It uses the data that it ships with, unless it is told to update.
  const { calcPrice } = await import('@pydantic/genai-prices')
  const costFor = (usage: LlmUsage, model: string): number | undefined => {
    const tokens = {
      input_tokens: usage.input,
      output_tokens: usage.output,
      cache_read_tokens: usage.cacheRead ?? 0,
      cache_write_tokens: usage.cacheWrite ?? 0,
      cache_write_1h_tokens: usage.cacheWriteHour ?? 0,
    }
    try {
      return calcPrice(tokens, model, { providerId })?.total_price
    } catch {
      // It refuses counts that do not add up.
      return undefined
    }
  }
  return (usage, model = live.model, statedCost) => {
    if (providerId !== 'openrouter') return costFor(usage, model)
    // OpenRouter names the model that answered by a dated id, which the list of prices often lacks.
    return statedCost ?? costFor(usage, model) ?? costFor(usage, live.model)
  }
}

function costAt(prices: Prices, { input, output, cacheRead = 0, cacheWrite = 0 }: LlmUsage): number {
  const fresh = Math.max(input - cacheRead - cacheWrite, 0)
  const cached = cacheRead * (prices.cacheRead ?? prices.input) + cacheWrite * (prices.cacheWrite ?? prices.input)
  return (fresh * prices.input + cached + output * prices.output) / 1e6
}
