import { randomUUID } from 'node:crypto'
import type { ServerResponse } from 'node:http'
import type { RequestHandler } from 'msw'
import { messageOf } from '../../src/base/values.ts'
import { maskQuery } from '../conversation/mask.ts'
import type { Mock } from '../core/mock.ts'
import type { MswHandler } from '../core/options.ts'
import type { Intercept } from '../http/intercept.ts'
import { loadMsw } from './load.ts'
import { sendResponse, toRequest } from './node-bridge.ts'

/** Offers the handlers all that is not a model request. What they leave goes to the mock. */
export async function serveHandlers(mock: Mock, given: readonly MswHandler[]): Promise<Intercept> {
  await loadMsw('The handlers option')
  const handlers = [...given] as RequestHandler[]

  return async (incoming, response) => {
    if (!incoming.bytes) return false
    const baseUrl = `http://127.0.0.1:${response.req.socket.localPort}`
    const request = toRequest(incoming, baseUrl, response)
    if (!request) return false

    try {
      const answer = await firstResponse(handlers, request, baseUrl)
      // There is no real service behind this socket to pass through to.
      if (!answer || answer.headers?.get('x-msw-intention') === 'passthrough') return false
      await sendResponse(answer, response)
    } catch (cause) {
      // A handler that heeds `request.signal` throws when its client leaves.
      if (request.signal.aborted && (cause as Error | undefined)?.name === 'AbortError') return true
      const what = `${incoming.method} ${maskQuery(incoming.path)}`
      const error = new Error(`${mock.label} failed in the msw handler for ${what}: ${messageOf(cause)}`, { cause })
      mock.fail(error)
      sendFailure(error, response)
    }
    return true
  }
}

// Early versions of msw 2 lack getResponse(), and all of them lack isPassthroughResponse().
async function firstResponse(
  handlers: RequestHandler[],
  request: Request,
  baseUrl: string,
): Promise<Response | undefined> {
  const requestId = randomUUID()
  for (const handler of handlers) {
    const result = await handler.run({ request, requestId, resolutionContext: { baseUrl } })
    if (result?.response) return result.response
  }
  return undefined
}

function sendFailure({ message }: Error, response: ServerResponse): void {
  if (response.headersSent) response.socket?.destroySoon()
  else response.writeHead(500, { 'content-type': 'application/json' }).end(JSON.stringify({ error: { message } }))
}
