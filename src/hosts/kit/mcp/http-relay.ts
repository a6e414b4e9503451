import { once } from 'node:events'
import type { IncomingMessage, ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { type Duplex, Writable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { pipeline } from 'node:stream/promises'
import type { EventSourceMessage } from 'eventsource-parser'
import { shorten } from '../../../base/format.ts'
import { http } from '../../../base/http.ts'
import { PROTOCOL_LINE_LIMIT } from '../../../base/lines.ts'
import { messageOf } from '../../../base/values.ts'
import { dial } from '../../../sandbox/forward.ts'
import { localAddresses } from '../../../sandbox/local-address.ts'
import { mirroredHeaders } from './direct-call.ts'
import { editEvents, isEventStream, readAnswer } from './http-answers.ts'
import { type Id, isRequest, type Message, parseMessages } from './json-rpc.ts'
import type { HttpServer } from './options.ts'
import type { McpEndpoint, Relay, RelayContext } from './protocol.ts'
import type { ServerState } from './server-state.ts'

type Header = [name: string, value: string]

interface Outgoing {
  method: string
  path: string
  headers: Header[]
  body: Buffer
}

/** These belong to one hop, or would keep us from reading the answer. */
const NOT_PASSED = /^(connection|keep-alive|transfer-encoding|accept-encoding)$/i
const OF_ONE_REQUEST = /^(content-length|mcp-method|mcp-name|mcp-param-.*)$/i

/** There is no relay for a server on another machine, so that the host still meets the refusing proxy. */
export async function relayHttp(
  context: RelayContext,
  server: HttpServer,
  state: ServerState,
): Promise<HttpRelay | undefined> {
  if (localAddresses(new URL(server.url).host).length === 0) return undefined
  const port = await openPort(context, (request, response) => relay.pass(request, response))
  const relay: HttpRelay = new HttpRelay(server, state, port)
  return relay
}

export interface Port {
  /** What takes the place of the server's origin in an address. */
  base: string
  closed: AbortSignal
}

/** Listens on loopback until the launch ends. */
export async function openPort(
  { defer }: RelayContext,
  pass: (request: IncomingMessage, response: ServerResponse) => Promise<void>,
): Promise<Port> {
  const closed = new AbortController()
  const listener = http.createServer({ requestTimeout: 0 }, (request, response) => {
    pass(request, response).catch(() => response.destroy())
  })
  await once(listener.listen(0, '127.0.0.1'), 'listening')
  const base = `http://127.0.0.1:${(listener.address() as AddressInfo).port}`
  defer(() => {
    closed.abort()
    listener.close().closeAllConnections()
  })
  return { base, closed: closed.signal }
}

/** Passes a host's requests on to a server on this machine, and reads both directions. */
export class HttpRelay implements Relay {
  readonly #server: HttpServer
  readonly #target: URL
  readonly #addresses: string[]
  readonly #state: ServerState
  readonly #port: Port
  /** The latest POST of each connection, as a model for the test's own requests. */
  readonly #posts = new Map<string, Omit<Outgoing, 'body'>>()
  /** The paths to which the streams of the HTTP+SSE transport have told the host to post. Each is a connection. */
  readonly #ssePaths = new Set<string>()
  readonly #directIds = new Set<Message['id']>()

  constructor(server: HttpServer, state: ServerState, port: Port) {
    this.#port = port
    this.#server = server
    this.#target = new URL(server.url)
    this.#addresses = localAddresses(this.#target.host)
    this.#state = state
  }

  get endpoint(): McpEndpoint {
    const { pathname, search } = this.#target
    return { url: this.#port.base + pathname + search, ...(this.#server.type === 'sse' && { type: 'sse' }) }
  }

  send(connection: string, request: Message): void {
    const model = this.#posts.get(connection) as Outgoing
    const headers = [
      ...model.headers.filter(([name]) => !OF_ONE_REQUEST.test(name)),
      ...mirroredHeaders(this.#state, request),
    ]
    const isOverSse = this.#ssePaths.has(connection)
    if (isOverSse) this.#directIds.add(request.id)
    const outgoing = { ...model, headers, body: Buffer.from(JSON.stringify(request)) }
    this.#exchange(
      connection,
      outgoing,
      this.#port.closed,
      () => new Writable({ write: (_chunk, _, done) => done() }),
    ).then(
      () => isOverSse || this.#refuse(connection, [request.id as Id], 'The HTTP response ended without an answer.'),
      (error) => this.#refuse(connection, [request.id as Id], `The HTTP request failed: ${messageOf(error)}`),
    )
  }

  /** `path` is the server's own. */
  async pass(request: IncomingMessage, response: ServerResponse, path: string = request.url ?? '/'): Promise<void> {
    const dropped = new AbortController()
    response.on('close', () => dropped.abort())
    const { method = 'GET', headers, rawHeaders } = request
    const connection = this.#ssePaths.has(path) ? path : String(headers['mcp-session-id'] ?? '')
    const outgoing = { method, path, headers: this.#toServer(rawHeaders) }
    if (method === 'POST') this.#posts.set(connection, outgoing)
    await this.#exchange(connection, { ...outgoing, body: await buffer(request) }, dropped.signal, (answer) => {
      const passed = pairs(answer.rawHeaders).map(([name, value]) => [
        name,
        /^location$/i.test(name) ? this.#toHost(value) : value,
      ])
      response.sendDate = false
      response.writeHead(answer.statusCode as number, answer.statusMessage, passed.flat()).flushHeaders()
      return response
    })
  }

  /** Sends one HTTP request, and writes the body of its answer to the stream that `receive` gives. */
  async #exchange(
    connection: string,
    outgoing: Outgoing,
    signal: AbortSignal,
    receive: (answer: IncomingMessage) => Writable,
  ): Promise<void> {
    const state = this.#state
    if (outgoing.body.length > PROTOCOL_LINE_LIMIT) {
      state.add({ connection, type: 'too-long', from: 'host' })
      throw new Error('The message is too long.')
    }
    const line = outgoing.body.toString()
    state.add({ connection, type: 'host', line })
    const requests = parseMessages(line).filter(isRequest)
    try {
      const answer = await this.#ask(connection, outgoing, signal)
      const status = answer.statusCode as number
      const stream = { connection }
      const onText = (text: string): void => {
        state.add({ ...stream, type: 'server', line: text })
        if (status < 400) return
        const ids = requests.map(({ id }) => id)
        const said = parseMessages(text)[0]?.error?.message ?? shorten(text.trim())
        this.#refuse(connection, ids, `HTTP ${status}: ${said || answer.statusMessage}`)
        const opens = requests[0]?.method === 'initialize' || (this.#server.type === 'sse' && outgoing.method === 'GET')
        const reason = `answered HTTP ${status} at ${this.#server.url}${said && `: ${said}`}`
        if (opens) state.add({ connection, type: 'failure', reason, mayRetry: true })
      }
      const onTooLong = (): void => state.add({ ...stream, type: 'too-long', from: 'server' })
      const isSse = isEventStream(answer) && opensSse(outgoing)
      const steps: Duplex[] = [
        readAnswer(answer, { onText, onTooLong }),
        ...(isSse ? [editEvents((event) => this.#editSse(stream, event))] : []),
      ]
      await pipeline([answer, ...steps, receive(answer)])
    } catch (error) {
      if (signal.aborted && !this.#port.closed.aborted)
        for (const { id } of requests) state.add({ connection, type: 'dropped', id })
      throw error
    }
  }

  async #ask(
    connection: string,
    { method, path, headers, body }: Outgoing,
    signal: AbortSignal,
  ): Promise<IncomingMessage> {
    const tls = this.#target.protocol === 'https:'
    const socket = await dial({ addresses: this.#addresses, port: Number(this.#target.port || (tls ? 443 : 80)), tls })
    if (!socket) {
      this.#state.add({ connection, type: 'failure', reason: `takes no connection at ${this.#server.url}` })
      throw new Error(`Nothing listens at ${this.#server.url}.`)
    }
    const length = body.length > 0 && !headers.some(([name]) => /^content-length$/i.test(name))
    const sent = [...headers.flat(), ...(length ? ['content-length', String(body.length)] : []), 'connection', 'close']
    // Closing the request is how a host cancels it, also before the server has sent its headers.
    const request = http.request({ createConnection: () => socket, method, path, headers: sent, signal })
    const [answer] = await once(request.on('error', () => socket.destroy()).end(body), 'response')
    return answer
  }

  /** Ends the requests that the server has left without an answer. */
  #refuse(connection: string, ids: readonly Id[], message: string): void {
    for (const id of ids)
      this.#state.add({ connection, type: 'server', line: JSON.stringify({ id, error: { message } }) })
  }

  #editSse(stream: { connection: string }, { event, data }: EventSourceMessage): string | undefined {
    const address = event === 'endpoint' && URL.parse(data, this.#server.url)
    if (!address) return this.#directIds.delete(parseMessages(data)[0]?.id) ? undefined : data
    stream.connection = address.pathname + address.search
    this.#ssePaths.add(stream.connection)
    return this.#toHost(data)
  }

  /** A server may check `Host` and `Origin`, so they change only where they name the relay. */
  #toServer(rawHeaders: readonly string[]): Header[] {
    const given = Object.entries(this.#server.headers ?? {})
    const { host, origin } = new URL(this.#port.base)
    const own: Record<string, string> = {
      [`host ${host}`]: this.#target.host,
      [`origin ${origin}`]: this.#target.origin,
    }
    const passed = pairs(rawHeaders).filter(
      ([name]) => !given.some(([each]) => each.toLowerCase() === name.toLowerCase()),
    )
    return [...passed.map(([name, value]): Header => [name, own[`${name.toLowerCase()} ${value}`] ?? value]), ...given]
  }

  #toHost(address: string): string {
    const { origin } = this.#target
    const { base } = this.#port
    if (address.startsWith(`${origin}/`)) return base + address.slice(origin.length)
    return /^\/(?!\/)/.test(address) ? base.slice(new URL(base).origin.length) + address : address
  }
}

// Not by the entry's `type`: a host that finds no Streamable HTTP at an address may fall back on HTTP+SSE by itself.
function opensSse({ method, headers }: Outgoing): boolean {
  return method === 'GET' && !headers.some(([name]) => /^(mcp-session-id|last-event-id)$/i.test(name))
}

function pairs(rawHeaders: readonly string[]): Header[] {
  return rawHeaders.flatMap((name, at) =>
    at % 2 === 1 || NOT_PASSED.test(name) ? [] : [[name, rawHeaders[at + 1]] as Header],
  )
}
