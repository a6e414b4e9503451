import { formats } from '../../../mock-llm/internal.ts'
import type { FormatName, LiveOptions, ProviderName } from '../../core/live-options.ts'
import { PROVIDER_NAMES, PROVIDERS } from './providers.ts'

/** The options that decide where requests go. A call that needs no model, such as a model list, names a provider. */
export type Destination = Partial<Pick<LiveOptions, 'model' | 'provider' | 'baseUrl' | 'apiKeyEnv'>>

export interface Endpoint {
  /** Absent for a server that is known only by its address. */
  provider?: ProviderName
  format: FormatName
  /** With the API's version and no slash at the end, so that `${url}/models` is the model list. */
  url: string
  /** They hold the key. Send them with `redirect: 'manual'`. */
  headers: Record<string, string>
  key: string
}

/** Live mode is off, or has no key. A runner skips the test. */
export class LiveUnavailable extends Error {}

/** What live mode lacks, or nothing if it has both `TROUPE_LIVE=1` and a key. */
export function whyUnavailable(destination: Destination): string | undefined {
  const names = keyVariables(destination)
  const needs = [
    ...(process.env.TROUPE_LIVE === '1' ? [] : ['TROUPE_LIVE=1']),
    ...(findKey(destination) ? [] : [`a key in ${names.toReversed().join(' or ')}`]),
  ]
  return needs.length > 0 ? `Live mode needs ${needs.join(' and ')}.` : undefined
}

export function requireLive(destination: Destination): void {
  addressOf(destination)
  const reason = whyUnavailable(destination)
  if (reason) throw new LiveUnavailable(reason)
}

/** Throws if live mode is unavailable. `wanted` is the provider's own format by default. */
export function resolveEndpoint(destination: Destination, wanted?: string): Endpoint {
  requireLive(destination)
  const provider = providerOf(destination)
  const urls = provider && PROVIDERS[provider].urls
  const format = (wanted ?? (urls ? Object.keys(urls)[0] : 'openai-chat')) as FormatName
  const key = findKey(destination) as string
  // fetch would refuse it with an error that quotes it.
  if (!/^[!-~]+$/.test(key))
    throw new Error('The key for live mode has a space, a line break or a character outside ASCII.')
  const base = String(addressOf(destination) ?? urls?.[format]).replace(/\/+$/, '')
  const { version, keyHeader, headers } = formats.find(({ name }) => name === format)?.api ?? {}
  const url = !version || /\/v\d\w*$/.test(base) ? base : `${base}/${version}`
  const isBearer = !keyHeader || (provider && PROVIDERS[provider].needsBearer)
  const auth = isBearer ? { authorization: `Bearer ${key}` } : { [keyHeader]: key }
  return { provider, format, key, url, headers: { ...auth, ...headers } }
}

/** A model's name says nothing of who runs a `baseUrl`, so that gets neither the maker's key nor its prices. */
export function providerOf({ provider, baseUrl, model = '' }: Destination): ProviderName | undefined {
  return provider ?? (baseUrl ? undefined : PROVIDER_NAMES.find((name) => PROVIDERS[name].models?.test(model)))
}

export function findKey(destination: Destination): string | undefined {
  return keyVariables(destination)
    .map((name) => process.env[name]?.trim())
    .find(Boolean)
}

function keyVariables(destination: Destination): string[] {
  const provider = providerOf(destination)
  const usual = provider ? PROVIDERS[provider].keys : []
  return ['TROUPE_LIVE_API_KEY', ...(destination.apiKeyEnv ? [destination.apiKeyEnv] : usual)]
}

function addressOf(destination: Destination): string | undefined {
  const override = process.env.TROUPE_LIVE_BASE_URL
  const address = override || destination.baseUrl
  if (address === undefined) {
    if (providerOf(destination)) return undefined
    const what = destination.model
      ? `The model '${destination.model}' does not say who serves it`
      : 'Live mode has no address'
    throw new TypeError(`${what}. Give a provider (${PROVIDER_NAMES.join(', ')}) or a baseUrl.`)
  }
  const url = URL.parse(address)
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password && !/[?#]/.test(address)) return url.href
  throw new TypeError(
    `${override ? 'TROUPE_LIVE_BASE_URL' : "'baseUrl'"} must be an http or https URL with no password or query, such as https://example.com/v1.`,
  )
}
