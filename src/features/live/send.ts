import type { Json, LiveFormat, ModelCall } from '../../../mock-llm/internal.ts'
import type { LiveOptions } from '../../core/live-options.ts'
import type { Endpoint } from './endpoint.ts'
import { applyFieldRules } from './field-rules.ts'
import { requestProvider } from './http.ts'
import { PROVIDERS } from './providers.ts'

// Only what changes the meaning of a request. The host's own key, cookies and ids stay here.
const HEADERS = ['accept', 'user-agent']

/** Where a request goes, and how it is rewritten for that provider. */
export interface Upstream {
  endpoint: Endpoint
  live: LiveOptions
  liveFormat: LiveFormat
}

/** The host's body, as the provider gets it. */
export function rewriteBody({ incoming }: ModelCall, { endpoint, live, liveFormat }: Upstream): Json {
  const { extreme = liveFormat.extreme } = endpoint.provider ? PROVIDERS[endpoint.provider] : {}
  const effort = live.effort === 'extreme' ? extreme : live.effort
  const rewritten = liveFormat.rewrite(JSON.parse(String(incoming.body)), live.model, effort)
  const body = applyFieldRules(rewritten, endpoint.provider, endpoint.format, live.model)
  for (const [name, value] of Object.entries(live.params ?? {})) {
    body[name] = undefined
    setField(body, (liveFormat.aliases?.[name] ?? name).split('.'), value ?? undefined)
  }
  return body
}

/** Sends the host's request on to the provider. */
export function send(call: ModelCall, upstream: Upstream, signal: AbortSignal): Promise<Response> {
  const { request } = call
  const { endpoint, live, liveFormat } = upstream
  const url = new URL(endpoint.url + liveFormat.path(live.model, request))
  for (const [name, value] of new URLSearchParams(request.path.split('?')[1])) {
    if (liveFormat.query?.includes(name)) url.searchParams.set(name, value)
  }
  const names = [...HEADERS, ...(liveFormat.headers ?? [])]
  const kept = Object.fromEntries(Object.entries(request.headers).filter(([name]) => names.includes(name)))
  const headers = { ...endpoint.headers, ...kept, 'content-type': 'application/json' }
  return requestProvider(url, { headers, body: JSON.stringify(rewriteBody(call, upstream)), signal })
}

function setField(fields: Json, [name = '', ...rest]: readonly string[], value: unknown): void {
  if (rest.length === 0) {
    fields[name] = value
  } else if (value !== undefined || fields[name]) {
    fields[name] = { ...fields[name] }
    setField(fields[name], rest, value)
  }
}
