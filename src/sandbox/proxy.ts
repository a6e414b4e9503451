import { once } from 'node:events'
import { createServer, type IncomingMessage } from 'node:http'
import type { AddressInfo, Socket } from 'node:net'

export interface Attempt {
  /** `CONNECT` for a tunnel, which is how a client asks for HTTPS. */
  method: string
  /** `host:port`. */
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

/** An HTTP proxy that answers 403 to everything. It opens no connection and looks up no name. */
export async function startRefusingProxy(onAttempt: (attempt: Attempt) => void): Promise<RefusingProxy> {
  const sockets = new Set<Socket>()
  const server = createServer({ requireHostHeader: false }, (request, response) => {
    onAttempt(describe(request))
    response.writeHead(403, { 'content-type': 'text/plain' }).end(BODY)
  })
  server.on('connect', (request, socket) => {
    onAttempt(describe(request))
    socket.resume().end(REFUSAL)
  })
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

function describe({ method = 'GET', url: target = '', headers }: IncomingMessage): Attempt {
  const isTunnel = method === 'CONNECT'
  const url = isTunnel ? URL.parse(`https://${target}`) : URL.parse(target, `http://${headers.host ?? 'unknown'}`)
  // What does not parse is not repeated, because there is no telling which part of it is a secret.
  if (!url) return { method, address: 'an unreadable address' }
  const address = `${url.hostname}:${url.port || (/^(https|wss):/.test(url.protocol) ? 443 : 80)}`
  return isTunnel ? { method, address } : { method, address, url: `${url.protocol}//${url.host}${url.pathname}` }
}
