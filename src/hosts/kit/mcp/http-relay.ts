import { once } from 'node:events'
import type { IncomingMessage, ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { pipeline } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { createParser } from 'eventsource-parser'
import { http } from '../../../base/http.ts'
import { parseJsonLine } from '../../../base/json-lines.ts'
import { dial } from '../../../sandbox/forward.ts'
import { localAddresses } from '../../../sandbox/local-address.ts'
import type { Relay, RelayContext } from './protocol.ts'
import type { ServerState } from './server-state.ts'

type Request = Pick<IncomingMessage, 'method' | 'url' | 'headers'>

/**
 * Passes a host's requests on to a server on this machine, and reads both directions. There is no relay for another
 * address, which has to meet the refusing proxy, or for https, where the host decides which certificate it trusts.
 */
export async function relayHttp(context: RelayContext, url: string, state: ServerState): Promise<Relay | undefined> {
  const target = URL.parse(url)
  const addresses = target?.protocol === 'http:' ? localAddresses(target.host) : []
  if (!target || addresses.length === 0) return undefined
  const { host, origin, port, pathname, search } = target
  let lastPost: Request | undefined

  async function ask({ method, url: path, headers }: Request, body: Buffer): Promise<IncomingMessage> {
    const connection = String(headers['mcp-session-id'] ?? '')
    const line = body.toString()
    state.add({ connection, type: 'host', line })
    const socket = await dial({ addresses, port: Number(port || 80), tls: false })
    if (!socket) {
      state.add({ connection, type: 'failure', reason: `takes no connection at ${url}` })
      throw new Error(`Nothing listens at ${url}.`)
    }
    context.defer(() => void socket.destroy())
    const length = body.length > 0 && !headers['transfer-encoding'] && { 'content-length': body.length }
    const sent = { ...headers, ...length, host, connection: 'close', 'accept-encoding': 'identity' }
    const outgoing = http.request({ createConnection: () => socket, method, path, headers: sent }).on('error', () => {})
    const [answer] = (await once(outgoing.end(body), 'response')) as [IncomingMessage]
    if ((answer.statusCode as number) >= 400 && parseJsonLine<{ method?: string }>(line)?.method === 'initialize')
      state.add({ connection, type: 'failure', reason: `answered HTTP ${answer.statusCode} at ${url}` })
    else readMessages(answer, (message) => state.add({ connection, type: 'server', line: message }))
    return answer
  }

  async function pass(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.method === 'POST') lastPost = request
    const answer = await ask(request, await buffer(request))
    const { location } = answer.headers
    const redirect = location?.startsWith(`${origin}/`) && { location: ownOrigin + location.slice(origin.length) }
    response.writeHead(answer.statusCode as number, { ...answer.headers, ...redirect }).flushHeaders()
    pipeline(answer, response, () => {})
  }

  const server = http.createServer((request, response) => void pass(request, response).catch(() => response.destroy()))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const ownOrigin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  context.defer(() => server.close().closeAllConnections())
  return {
    endpoint: { url: ownOrigin + pathname + search },
    catchUp() {},
    send({ connection, line }) {
      ask(lastPost as Request, Buffer.from(line)).then(
        (answer) => answer.resume(),
        ({ message }) => state.add({ connection, type: 'failure', reason: `could not be reached: ${message}` }),
      )
    },
  }
}

/** Its listeners come before those that pass the answer on, so a message is known before the host can act on it. */
function readMessages(answer: IncomingMessage, onMessage: (message: string) => void): void {
  const type = answer.headers['content-type'] ?? ''
  const decoder = new TextDecoder()
  const events = createParser({ onEvent: ({ data }) => data.startsWith('{') && onMessage(data) })
  let json = ''
  answer.on('data', (chunk: Buffer) => {
    const text = decoder.decode(chunk, { stream: true })
    if (type.includes('event-stream')) events.feed(text)
    if (!type.includes('json')) return
    json += text
    if (text.trimEnd().endsWith('}') && parseJsonLine(json)) onMessage(json)
  })
  answer.on('error', () => {}).pause()
}
