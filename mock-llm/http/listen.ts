import type { IncomingMessage, ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { messageOf } from '../../src/base/values.ts'
import type { Connection } from '../core/exchange.ts'
import type { Mock } from '../core/mock.ts'
import { isExtraRoute } from '../core/route.ts'
import { admitOrigin, answerPreflight } from './cors.ts'
import type { Intercept } from './intercept.ts'
import { createOutage, type Outage } from './outage.ts'
import { readBody } from './read-body.ts'

export interface Listener {
  readonly url: string
  close(): Promise<void>
}

// An `import` would read every export, and the `WebSocket` getter loads undici, which takes longer than all the rest.
const { createServer } = process.getBuiltinModule('node:http')

const HOST = '127.0.0.1'

export async function listen(mock: Mock, port: number, intercept?: Intercept): Promise<Listener> {
  const server = createServer((request, response) => {
    handle(mock, outage, request, response, intercept).catch(() => response.destroy())
  })
  // Closing an idle connection races with a client that is about to reuse it.
  server.keepAliveTimeout = 0
  const outage = createOutage(server, () => server.listen(boundPort, HOST))

  await new Promise<void>((resolve, reject) => {
    server.on('error', (cause) => {
      const message = `${mock.label} could not listen on port ${port}: ${messageOf(cause)}. Leave out port to get a free one.`
      reject(new Error(message, { cause }))
    })
    server.listen(port, HOST, resolve)
  })

  const boundPort = (server.address() as AddressInfo).port
  server.on('error', (cause) => {
    mock.fail(new Error(`${mock.label} lost port ${boundPort}: ${messageOf(cause)}`, { cause }))
  })

  return {
    url: `http://${HOST}:${boundPort}`,
    close: () =>
      new Promise((resolve) => {
        outage.cancel()
        server.close(() => resolve())
        server.closeAllConnections()
      }),
  }
}

async function handle(
  mock: Mock,
  outage: Outage,
  request: IncomingMessage,
  response: ServerResponse,
  intercept?: Intercept,
): Promise<void> {
  const { body, bytes } = await readBody(request)
  // The client left, or the mock was closed, before the body was in: the request must not use up a step.
  if (request.socket.destroyed) return
  // A connection that was busy when the port closed must not be a way around the outage.
  if (outage.active) return void request.socket.resetAndDestroy()

  const { method = 'GET', url: path = '/', headers } = request
  const incoming = { method, path, headers, body: admitOrigin(request, response) ?? body, bytes }
  const routed = mock.route(incoming)
  if (intercept && (routed.type !== 'model' || isExtraRoute(path)) && (await intercept(incoming, response, routed)))
    return
  if (answerPreflight(request, response)) return
  await mock.serve(incoming, connectionOf(response, outage), routed)
}

function connectionOf(response: ServerResponse, outage: Outage): Connection {
  // The head waits for the first bytes: a response that is whole by then gets a length, and leaves as one string.
  let head: { status: number; headers: Readonly<Record<string, string>> } | undefined
  const sendHead = (length?: number): void => {
    if (!head) return
    const fields: string[] = []
    for (const name in head.headers) fields.push(name, head.headers[name] as string)
    if (length !== undefined) fields.push('content-length', String(length))
    response.writeHead(head.status, fields)
    head = undefined
  }
  return {
    head(status, headers) {
      head = { status, headers }
    },
    write(data) {
      sendHead()
      response.write(data)
    },
    end(data) {
      sendHead(Buffer.byteLength(data))
      response.end(data)
    },
    cut(reset) {
      const { socket } = response
      if (!response.headersSent) socket?.resetAndDestroy()
      // The callback of an empty write comes once all before it has left.
      else if (reset) socket?.write('', (error) => error || socket.resetAndDestroy())
      // A reset can discard what the client has not read yet, so by default a response that has begun ends with a FIN.
      else socket?.destroySoon()
    },
    refuse: outage.start,
    onClose: (listener) => response.on('close', listener),
  }
}
