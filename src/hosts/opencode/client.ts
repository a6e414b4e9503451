import type { IncomingMessage } from 'node:http'
import { text } from 'node:stream/consumers'
import { settlesWithin } from '../../base/deadline.ts'
import { http } from '../../base/http.ts'
import type { Json } from './native.ts'

const EXIT_NOTICE_MS = 1000

export interface ServerAddress {
  url: string
  password?: string
}

export interface Client {
  url: string
  password: string
  /** Resolves with the parsed body. Rejects unless the status is 2xx. */
  request(method: string, path: string, body?: unknown): Promise<Json>
  stream(path: string): Promise<IncomingMessage>
}

/**
 * Sends one request, and follows no redirect. It uses node:http, since fetch() may be mocked or proxied in a test, and
 * gives up on a slow answer by itself.
 */
export function sendRequest(
  { url, password }: ServerAddress,
  path: string,
  { method = 'GET', body, signal }: { method?: string; body?: unknown; signal?: AbortSignal },
): Promise<IncomingMessage> {
  const { request } = url.startsWith('https:') ? process.getBuiltinModule('node:https') : http
  const headers = body === undefined ? {} : { 'content-type': 'application/json' }
  const auth = password ? `opencode:${password}` : undefined
  return new Promise((resolve, reject) => {
    request(url + path, { method, headers, auth, signal, agent: false }, resolve)
      .on('error', reject)
      .end(JSON.stringify(body))
  })
}

export function createClient(url: string, password: string, exited: Promise<unknown>): Client {
  const send = (method: string, path: string, body?: unknown): Promise<IncomingMessage> =>
    sendRequest({ url, password }, path, { method, body })
  // A call to a server that has died stays pending: the core ends it with the exit status, which says more.
  const unlessDead = async (error: unknown): Promise<never> =>
    (await settlesWithin(EXIT_NOTICE_MS, exited)) ? new Promise(() => {}) : Promise.reject(error)

  return {
    url,
    password,
    async request(method, path, body) {
      if (typeof path !== 'string' || !path.startsWith('/'))
        throw new TypeError(`request() takes a method and a path that starts with '/', got '${path}'.`)
      const response = await send(method, path, body).catch(unlessDead)
      const answer = await text(response).catch(unlessDead)
      const { statusCode = 0, headers } = response
      const type = headers['content-type'] ?? ''
      if (statusCode >= 300) throw new Error(`opencode answered ${method} ${path} with ${statusCode}: ${answer}`)
      if (type.includes('html'))
        throw new Error(`opencode has no route ${method} ${path}: it answered with its web page.`)
      if (answer === '') return undefined
      return type.includes('json') ? JSON.parse(answer) : answer
    },
    async stream(path) {
      const response = await send('GET', path).catch(unlessDead)
      if (response.statusCode === 200) return response
      throw new Error(`opencode answered GET ${path} with ${response.statusCode}: ${await text(response)}`)
    },
  }
}
