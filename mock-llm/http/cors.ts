import type { IncomingMessage, ServerResponse } from 'node:http'
import type { ProviderError } from '../wire/format.ts'

const LOCAL_ORIGIN = /^https?:\/\/(?:(?:[\w-]+\.)*localhost|127(?:\.\d{1,3}){3}|\[::1\])(?::\d+)?$/

/**
 * Lets a page on this machine read the response. A page from anywhere else gets an error, since it could otherwise use
 * up the script's steps, or spend a live agent's money.
 */
export function admitOrigin(
  { headers: { origin } }: IncomingMessage,
  response: ServerResponse,
): ProviderError | undefined {
  if (origin === undefined) return undefined
  if (!LOCAL_ORIGIN.test(origin)) {
    return { status: 403, message: `The mock LLM serves pages on localhost only, and this one is from ${origin}.` }
  }
  response.setHeader('access-control-allow-origin', origin)
  response.setHeader('access-control-allow-credentials', 'true')
  response.setHeader('access-control-expose-headers', 'retry-after, retry-after-ms, x-should-retry')
  return undefined
}

/** Says whether this was the preflight of a page that `admitOrigin` let in. */
export function answerPreflight({ method, headers }: IncomingMessage, response: ServerResponse): boolean {
  const wanted = headers['access-control-request-method']
  if (method !== 'OPTIONS' || !wanted || !response.hasHeader('access-control-allow-origin')) return false
  response.setHeader('access-control-allow-methods', wanted)
  response.setHeader('access-control-allow-headers', headers['access-control-request-headers'] ?? '')
  response.writeHead(204).end()
  return true
}
