// Vitest's happy-dom environment replaces some of Node's globals with those of a browser.
import { once } from 'node:events'
import { request as httpRequest, type IncomingMessage } from 'node:http'
import { request as httpsRequest } from 'node:https'
import { Readable } from 'node:stream'

interface PostOptions {
  headers: Record<string, string>
  body: string
  signal: AbortSignal
}
/**
 * Node's `setMaxListeners`, which we and execa call on abort signals, throws for a signal that is not Node's own, unless
 * it has a method of that name. happy-dom's signals have no limit, so the method has nothing to do.
 */
export function acceptHappyDomSignals(): void {
  if ('happyDOM' in globalThis) Object.assign(AbortSignal.prototype, { setMaxListeners(): void {} })
}

/**
 * A POST that follows no redirect. happy-dom replaces `fetch` with a browser's, which asks the server for permission
 * first and drops some headers, so there the request goes through node:http.
 */
export async function post(url: URL, { headers, body, signal }: PostOptions): Promise<Response> {
  if (!('happyDOM' in globalThis)) return fetch(url, { method: 'POST', headers, body, redirect: 'manual', signal })
  const request = (url.protocol === 'https:' ? httpsRequest : httpRequest)(url, { method: 'POST', headers, signal })
  const [answer] = (await once(request.on('error', () => {}).end(body), 'response')) as [IncomingMessage]
  return new Response(Readable.toWeb(answer) as ReadableStream, {
    status: answer.statusCode,
    headers: answer.headers as Record<string, string>,
  })
}
