import type { LiveFormat, ModelCall } from '../../../mock-llm/internal.ts'
import { post } from '../../base/happy-dom.ts'
import type { LiveOptions } from '../../core/live-options.ts'
import type { Endpoint } from './endpoint.ts'
import { PROVIDERS } from './providers.ts'

// Only what changes the meaning of a request. The host's own key, cookies and ids stay here.
const HEADERS = ['accept', 'anthropic-version', 'anthropic-beta', 'openai-beta', 'user-agent']
const QUERY = ['alt', 'beta']

/** Where a request goes, and how it is rewritten for that provider. */
export interface Upstream {
  endpoint: Endpoint
  live: LiveOptions
  liveFormat: LiveFormat
}

/** Sends the host's request on to the provider. */
export function send(
  { request, incoming }: ModelCall,
  { endpoint, live, liveFormat }: Upstream,
  signal: AbortSignal,
): Promise<Response> {
  const { extreme = liveFormat.extreme, refuses = [] } = endpoint.provider ? PROVIDERS[endpoint.provider] : {}
  const body = liveFormat.rewrite(
    JSON.parse(String(incoming.body)),
    live.model,
    live.effort === 'extreme' ? extreme : live.effort,
  )
  for (const name of refuses) body[name] = undefined
  for (const [name, value] of Object.entries(live.params ?? {})) body[name] = value ?? undefined

  const url = new URL(endpoint.url + liveFormat.path(live.model, request))
  for (const [name, value] of new URLSearchParams(request.path.split('?')[1])) {
    if (QUERY.includes(name)) url.searchParams.set(name, value)
  }
  const kept = Object.fromEntries(Object.entries(request.headers).filter(([name]) => HEADERS.includes(name)))
  const headers = { ...endpoint.headers, ...kept, 'content-type': 'application/json' }
  // A redirect is not followed, since it would carry any header but Authorization along to another origin.
  return post(url, { headers, body: JSON.stringify(body), signal })
}
