import { once } from 'node:events'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { connect, type Socket } from 'node:net'
import { type Duplex, pipeline } from 'node:stream'
import { http } from '../base/http.ts'

/** A server on this machine. */
export interface LocalServer {
  /** They are tried in order. */
  addresses: readonly string[]
  port: number
  /** The client asked for an https or wss URL without a tunnel, and so leaves TLS to the proxy. */
  tls: boolean
}

const NO_SERVER = 'HTTP/1.1 502 Bad Gateway\r\nconnection: close\r\ncontent-length: 0\r\n\r\n'

/** Passes on a plain request. If nothing listens, the client loses its connection: a 502 would look like the server's. */
export async function forwardRequest(
  server: LocalServer,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const socket = await dial(server)
  if (!socket || response.destroyed) {
    socket?.destroy()
    return void response.destroy()
  }
  response.on('close', () => socket.destroy())
  const { method } = request
  const options = { createConnection: () => socket, method, path: pathOf(request), headers: headersOf(request).flat() }
  const outgoing = http.request(options, (answer) => {
    response.sendDate = false
    response.writeHead(answer.statusCode as number, answer.statusMessage, answer.rawHeaders).flushHeaders()
    pipeline(answer, response, () => {})
  })
  outgoing.on('error', () => response.headersSent || response.destroy())
  request.pipe(outgoing).flushHeaders()
}

/** Joins the client to the server, for a CONNECT or an upgrade. `head` is what the client has sent after its headers. */
export async function forwardSocket(
  server: LocalServer,
  request: IncomingMessage,
  client: Duplex,
  head: Buffer,
): Promise<void> {
  const socket = await dial(server)
  if (!socket) return void client.resume().end(NO_SERVER)
  if (client.destroyed) return void socket.destroy()
  if (request.method === 'CONNECT') {
    client.write('HTTP/1.1 200 Connection Established\r\n\r\n')
  } else {
    const headers = headersOf(request).map(([name, value]) => `${name}: ${value}\r\n`)
    socket.write(`${request.method} ${pathOf(request)} HTTP/1.1\r\n${headers.join('')}\r\n`, 'latin1')
  }
  socket.write(head)
  pipeline(client, socket, () => {})
  pipeline(socket, client, () => {})
}

/** Connects to the first address on which the server listens. */
export async function dial({ addresses, port, tls }: LocalServer): Promise<Socket | undefined> {
  for (const host of addresses) {
    const socket = connect({ host, port, allowHalfOpen: true, noDelay: true }).on('error', () => {})
    try {
      await once(socket, 'connect')
      // A local server signs its own certificate, and the proxy cannot know which ones its client trusts.
      return tls
        ? process
            .getBuiltinModule('node:tls')
            .connect({ socket, rejectUnauthorized: false })
            .on('error', () => {})
        : socket
    } catch {
      // The server may listen on the next address.
    }
  }
  return undefined
}

// Cut from the text, because the URL parser would resolve `..` and change escapes.
function pathOf({ url = '' }: IncomingMessage): string {
  return url.replace(/^\w+:\/\/[^/?]*\/?/, '/')
}

function headersOf({ rawHeaders }: IncomingMessage): string[][] {
  return rawHeaders.flatMap((name, index) =>
    index % 2 === 1 || /^proxy-(connection|authorization)$/i.test(name) ? [] : [rawHeaders.slice(index, index + 2)],
  )
}
