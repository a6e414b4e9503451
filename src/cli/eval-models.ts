import { escapeControls } from '../base/escape-controls.ts'
import type { ProviderName } from '../core/live-options.ts'
import { listModels } from '../features/evals/models.ts'
import { type Destination, providerOf, whyUnavailable } from '../features/live/endpoint.ts'
import { PROVIDER_NAMES, PROVIDERS } from '../features/live/providers.ts'
import type { EvalFlags } from './eval-flags.ts'

export function hasAddress(destination: Destination): boolean {
  return Boolean(process.env.TROUPE_LIVE_BASE_URL || destination.baseUrl || providerOf(destination))
}

/** Prints one id a line. If no provider is named, it lists the models of each provider whose key is set. */
export async function printModels(flags: EvalFlags): Promise<void> {
  const destinations: Destination[] = hasAddress(flags)
    ? [flags]
    : providersWithKeys().map((provider) => ({ provider }))
  if (destinations.length === 0) {
    const ask = `Say whose models to list, with --provider (${PROVIDER_NAMES.join(', ')}) or --base-url.`
    throw new Error([ask, whyUnavailable({})].filter(Boolean).join('\n'))
  }
  for (const destination of destinations) {
    const { models, fetchedAt } = await listModels(destination, flags.refresh)
    console.error(
      `Models of ${providerOf(destination) ?? 'the server'}, as of ${fetchedAt}. --refresh renews the list.`,
    )
    for (const model of models) console.log(escapeControls(model))
  }
}

function providersWithKeys(): ProviderName[] {
  // This key overrides every provider's own, and must not be sent to one that it was not meant for.
  if (process.env.TROUPE_LIVE_API_KEY) return []
  return PROVIDER_NAMES.filter((name) => PROVIDERS[name].keys.some((variable) => process.env[variable]))
}
