import { once } from 'node:events'
import type { ServerResponse } from 'node:http'
import { show } from '../../src/base/values.ts'
import type { Incoming } from '../core/route.ts'
import type { Body } from '../http/read-body.ts'

/** Gives nothing for what the Fetch API cannot express, such as TRACE. The signal aborts if the client leaves. */
export function toRequest(incoming: Incoming & Body, origin: string, response: ServerResponse): Request | undefined {
  const { method, path, bytes } = incoming
  const headers = Object.entries(incoming.headers).map(([name, value]): [string, string] => [name, String(value)])
  const body = method === 'GET' || method === 'HEAD' || !bytes?.length ? undefined : (bytes as Uint8Array<ArrayBuffer>)
  const controller = new AbortController()
  try {
    const request = new Request(origin + path, { method, headers, body, signal: controller.signal })
    response.once('close', () => {
      // Naming the request keeps it alive: one that has been collected no longer passes the abort on to its signal.
      if (!response.writableFinished && !request.signal.aborted) controller.abort()
    })
    return request
  } catch {
    return undefined
  }
}

/** Sends each chunk as it comes, and cancels the body if the client leaves. Rejects if the body fails. */
export async function sendResponse(answer: Response, response: ServerResponse): Promise<void> {
  if (typeof answer.status !== 'number' || typeof answer.headers?.getSetCookie !== 'function') {
    throw new TypeError(`expected a Response, but got ${show(answer)}. Return HttpResponse.json(...).`)
  }
  if (answer.type === 'error') return void response.destroy()

  const reader = answer.body?.getReader()
  const cancel = (): void => void reader?.cancel().catch(() => {})
  if (response.destroyed) return cancel()
  const closed = new AbortController()
  response.once('close', () => {
    closed.abort()
    cancel()
  })

  response.writeHead(answer.status, answer.statusText || undefined, [...answer.headers].flat()).flushHeaders()
  while (reader && response.req.method !== 'HEAD') {
    const { done, value } = await reader.read()
    if (done) break
    if (!response.write(value)) await once(response, 'drain', { signal: closed.signal })
  }
  response.end()
}
