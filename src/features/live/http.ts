import { once } from 'node:events'
import { type Agent, request as httpRequest, type IncomingMessage } from 'node:http'
import { request as httpsRequest } from 'node:https'
import { Readable } from 'node:stream'
import { getProxyForUrl } from 'proxy-from-env'

interface RequestOptions {
  headers: Record<string, string>
  /** With a body it is a POST, and without one a GET. */
  body?: string
  signal: AbortSignal
}

/**
 * A request to a provider. It follows no redirect, since that would carry any header but Authorization along to another
 * origin. An https address goes through the proxy that the environment names.
 */
export async function requestProvider(url: URL, { headers, body, signal }: RequestOptions): Promise<Response> {
  const method = body === undefined ? 'GET' : 'POST'
  const isHttps = url.protocol === 'https:'
  const agent = isHttps ? await proxyAgentFor(url) : undefined
  // Not fetch, which takes no proxy and gives up after 300 s without headers. A reasoning model can take longer.
  const request = (isHttps ? httpsRequest : httpRequest)(url, { method, headers, signal, agent })
  request.on('proxyConnect', ({ statusCode }: IncomingMessage) => {
    if (statusCode !== 200)
      request.emit('error', proxyError(`the proxy refused the connection with HTTP ${statusCode}`))
  })
  const [answer] = (await once(request.on('error', () => {}).end(body), 'response')) as [IncomingMessage]
  const hasBody = ![204, 205, 304].includes(answer.statusCode as number)
  return new Response(hasBody ? (Readable.toWeb(answer) as ReadableStream) : null, {
    status: answer.statusCode,
    headers: answer.headers as Record<string, string>,
  })
}

async function proxyAgentFor(url: URL): Promise<Agent | undefined> {
  const proxy = getProxyForUrl(url.href)
  if (!proxy) return undefined
  // The value is not shown, as it may hold a password.
  if (!/^https?:$/.test(URL.parse(proxy)?.protocol ?? '')) {
    throw proxyError('HTTPS_PROXY or ALL_PROXY must be an http or https URL, such as http://proxy.example.com:8080')
  }
  const { HttpsProxyAgent } = await import('https-proxy-agent')
  return new HttpsProxyAgent(proxy)
}

function proxyError(message: string): Error {
  return Object.assign(new Error(message), { code: 'ERR_PROXY' })
}
