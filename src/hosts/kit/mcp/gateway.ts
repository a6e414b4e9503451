import type { IncomingMessage, ServerResponse } from 'node:http'
import type { DeclaredServer } from './declared.ts'
import { behindGateway, throughGateway } from './gateway-url.ts'
import { HttpRelay, openPort, type Port } from './http-relay.ts'
import { UNNAMED } from './inside.ts'
import type { RelayContext } from './protocol.ts'
import type { ServerState } from './server-state.ts'

/** Who follows the servers that a host asks the gateway for. */
export interface GatewayOwner {
  createState(name: string): ServerState
  /** `found` tells the server from the others. */
  onRelay(state: ServerState, linked: { relay: HttpRelay; alias: string; found: string }): void
}

/** One port for all the servers with a `url` that a host finds by itself. Each gets a relay at its first request. */
export class Gateway {
  /** The servers that the host may find. */
  readonly declared: DeclaredServer[] = []
  readonly #owner: GatewayOwner
  readonly #relays = new Map<string, HttpRelay>()
  #port?: Port

  constructor(owner: GatewayOwner) {
    this.#owner = owner
  }

  async open(context: RelayContext): Promise<void> {
    this.#port = await openPort(context, (request, response) => this.#passOn(request, response))
  }

  get address(): string {
    return (this.#port as Port).base
  }

  /** For the servers with a `url` on this machine among these: their entries, with the address of a relay. */
  relayUrls(servers: readonly DeclaredServer[], address: string = this.address): DeclaredServer[] {
    return servers.flatMap((server) => {
      const field = server.entry.httpUrl ? 'httpUrl' : 'url'
      const url = String(server.entry[field])
      const relayed = throughGateway(address, server.alias ?? server.name, url)
      if (relayed === url) return []
      this.declared.push(server)
      return { ...server, entry: { ...server.entry, [field]: relayed } }
    })
  }

  async #passOn(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const asked = behindGateway(request.url ?? '')
    if (!asked) return void response.writeHead(404).end()
    const { origin, host, pathname, search } = new URL(asked.url)
    const isIt = ({ name, alias = name, entry }: DeclaredServer): boolean =>
      asked.name === UNNAMED ? entry.url === asked.url : alias === asked.name
    const unknown: DeclaredServer = { name: asked.name === UNNAMED ? host : asked.name, entry: {} }
    const { name, alias = name, entry } = this.declared.find(isIt) ?? unknown
    const found = JSON.stringify([alias, origin])
    let relay = this.#relays.get(found)
    if (!relay) {
      const { base, closed } = this.#port as Port
      const state = this.#owner.createState(name)
      const server = { url: asked.url, ...(entry.type === 'sse' && { type: 'sse' as const }) }
      relay = new HttpRelay(server, state, { base: throughGateway(base, alias, origin), closed })
      this.#relays.set(found, relay)
      this.#owner.onRelay(state, { relay, alias, found })
    }
    await relay.pass(request, response, pathname + search)
  }
}
