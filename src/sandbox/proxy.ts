import { once } from 'node:events'
import type { IncomingMessage } from 'node:http'
import type { AddressInfo, Socket } from 'node:net'
import type { Duplex } from 'node:stream'
import { http } from '../base/http.ts'
import { forwardRequest, forwardSocket, type LocalServer } from './forward.ts'
import { localAddresses } from './local-address.ts'

export interface RefusedRequest {
  /** `CONNECT` for a tunnel, which is how a client asks for HTTPS. `TCP`, `UDP` or `DNS` if it bypassed the proxy. */
  method: string
  /** `host:port`, or the name that a DNS query asks for. */
  address: string
  /** Without credentials, query and fragment. A tunnel has none. */
  url?: string
}

export interface RefusingProxy {
  url: string
  close(): Promise<void>
}

const BODY = 'agent-troupe refused this request: an agent under test has no network.\n'
const REFUSAL = `HTTP/1.1 403 Forbidden\r\nconnection: close\r\ncontent-type: text/plain\r\ncontent-length: ${BODY.length}\r\n\r\n${BODY}`

/** An HTTP proxy that passes on what is meant for this machine, and answers 403 to the rest. It looks up no name. */
export async function startRefusingProxy(onRefusal: (request: RefusedRequest) => void): Promise<RefusingProxy> {
  const sockets = new Set<Socket>()
  const server = http.createServer({ requireHostHeader: false, requestTimeout: 0 }, (request, response) => {
    const local = localServerOf(request)
    if (local) return void forwardRequest(local, request, response).catch(() => response.destroy())
    onRefusal(describe(request))
    response.writeHead(403, { 'content-type': 'text/plain' }).end(BODY)
  })
  const onSocketRequest = (request: IncomingMessage, socket: Duplex, head: Buffer): void => {
    const local = localServerOf(request)
    if (local) return void forwardSocket(local, request, socket, head).catch(() => socket.destroy())
    onRefusal(describe(request))
    socket.resume().end(REFUSAL)
  }
  server.on('connect', onSocketRequest).on('upgrade', onSocketRequest)
  server.on('connection', (socket) => {
    sockets.add(socket)
    socket.on('error', () => {}).on('close', () => sockets.delete(socket))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve())
        for (const socket of sockets) socket.destroy()
      }),
  }
}

// The Host header is not used: a request that has only a path is meant for the proxy itself, and would go in a circle.
function localServerOf({ method, url: target = '' }: IncomingMessage): LocalServer | undefined {
  const isTunnel = method === 'CONNECT'
  const url = URL.parse(isTunnel ? `https://${target}` : target)
  const addresses = url ? localAddresses(url.hostname) : []
  return url && addresses.length > 0 ? { addresses, port: portOf(url), tls: !isTunnel && isSecure(url) } : undefined
}

function describe({ method = 'GET', url: target = '', headers }: IncomingMessage): RefusedRequest {
  const isTunnel = method === 'CONNECT'
  const url = isTunnel ? URL.parse(`https://${target}`) : URL.parse(target, `http://${headers.host ?? 'unknown'}`)
  // A target that does not parse is left out of the report, because any part of it could be a secret.
  if (!url) return { method, address: 'an unreadable address' }
  const address = `${url.hostname}:${portOf(url)}`
  return isTunnel ? { method, address } : { method, address, url: `${url.protocol}//${url.host}${url.pathname}` }
}

function portOf(url: URL): number {
  return Number(url.port || (isSecure(url) ? 443 : 80))
}

function isSecure({ protocol }: URL): boolean {
  return protocol === 'https:' || protocol === 'wss:'
}
