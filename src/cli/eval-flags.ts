import type { Effort, Prices, ProviderName } from '../core/live-options.ts'

export interface EvalFlags {
  harness?: string
  model?: string
  eval?: string
  integration?: boolean
  effort?: Effort
  params?: Record<string, unknown>
  repeat?: number
  provider?: ProviderName
  baseUrl?: string
  budget?: number
  prices?: Prices
  script?: string
  goldens?: boolean
  listModels?: boolean
  refresh?: boolean
}
