import { randomUUID } from 'node:crypto'
import { type Evidence, formatFailure } from '../../../events/evidence.ts'
import type { Exit } from '../../../process/exit.ts'
import type { ToolResult } from '../../../scenario/protocol.ts'
import { createConditions } from '../conditions.ts'
import { relayHttp } from './http-relay.ts'
import type { McpServers } from './options.ts'
import { ResultPairing } from './pair-results.ts'
import type { McpEndpoint, Relay, RelayContext } from './protocol.ts'
import { type ServerCall, type ServerListener, ServerState } from './server-state.ts'
import { relayStdio } from './stdio-relay.ts'

export type ToolName = (server: string, tool: string) => string

/** The MCP servers of one launch, each behind a relay. */
export class McpLink {
  /** What to tell the host, by the servers' names. */
  readonly servers: Record<string, McpEndpoint> = {}
  readonly pairing: ResultPairing
  /** Hears of a server that has crashed. */
  onCrash?: (message: string) => void
  readonly #toolName: ToolName
  readonly #conditions = createConditions()
  readonly #relays = new Map<ServerState, Relay>()
  readonly #directCalls = new Map<unknown, ServerCall | undefined>()
  /** Those that `onCrash` has heard of, or that the test has ended. */
  readonly #explained = new Set<ServerState>()

  constructor(toolName: ToolName) {
    this.#toolName = toolName
    this.pairing = new ResultPairing(toolName, () => this.#states())
  }

  async open(context: RelayContext, servers: McpServers): Promise<this> {
    const listener: ServerListener = {
      onChange: this.#conditions.check,
      onExit: (state, exit) => {
        if (exit.code !== 0) this.#explained.add(state)
        if (isCrash(exit)) this.onCrash?.(describeFailure(state))
      },
      onCall: (call) => {
        if (this.#directCalls.has(call.id)) this.#directCalls.set(call.id, call)
        this.pairing.reached(call)
      },
    }
    for (const [name, server] of Object.entries(servers)) {
      const state = new ServerState(name, listener)
      const relay = 'url' in server ? await relayHttp(context, server.url, state) : relayStdio(context, server, state)
      this.servers[name] = relay?.endpoint ?? (server as { url: string })
      if (relay) this.#relays.set(state, relay)
    }
    return this
  }

  /** The servers as a host's config has them. */
  map<T>(toEntry: (endpoint: McpEndpoint, name: string) => T): Record<string, T> {
    return Object.fromEntries(Object.entries(this.servers).map(([name, server]) => [name, toEntry(server, name)]))
  }

  get isEmpty(): boolean {
    return Object.keys(this.servers).length === 0
  }

  /** Resolves with the host's names for all tools once each server has listed them. Rejects if one has failed. */
  async tools(): Promise<string[]> {
    const all = this.#states()
    await this.#conditions.until(() => all.every(({ tools }) => tools) || all.some(({ failure }) => failure))
    this.throwIfFailed()
    return all.flatMap(({ name, tools = [] }) => tools.map((tool) => this.#toolName(name, tool)))
  }

  /** The server and its own name for the tool that the host calls `name`. */
  findTool(name: string): { server: string; tool: string } | undefined {
    return this.#states()
      .flatMap(({ name: server, tools = [] }) => tools.map((tool) => ({ server, tool })))
      .find(({ server, tool }) => this.#toolName(server, tool) === name)
  }

  /** For a host that cannot be asked: sends a call over its connection. Gives nothing if no server has that tool. */
  callTool(name: string, args: unknown): Promise<ToolResult> | undefined {
    const found = this.findTool(name)
    const state = this.#states().find((each) => each.name === found?.server)
    return found && state && this.#send(state, found.tool, args)
  }

  throwIfFailed(cause?: unknown): void {
    const failed = this.#states().filter(({ failure }) => failure)
    if (failed.length > 0) throw new Error(failed.map(describeFailure).join('\n\n'), { cause })
  }

  /** Tells `onCrash` of each server that failed before it listed its tools. No `spawn` waits for those of a worker. */
  reportFailedStarts(): void {
    for (const state of this.#states()) {
      if (!state.hasFailedToStart || this.#explained.has(state)) continue
      this.#explained.add(state)
      this.onCrash?.(describeFailure(state))
    }
  }

  /** Tells `onCrash` of each server that crashes in the work that follows its last answer. */
  async reportLastCrashes(): Promise<void> {
    await Promise.all(this.#states().map((state) => this.#relays.get(state)?.untilWaiting?.(state.connection)))
    this.#catchUp()
  }

  evidence(): Evidence[] {
    return this.#states().flatMap((state) => state.evidence())
  }

  async #send(state: ServerState, name: string, args: unknown): Promise<ToolResult> {
    const id = `troupe-${randomUUID()}`
    const line = JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params: { name, arguments: args } })
    this.#directCalls.set(id, undefined)
    if (!state.failure) this.#relays.get(state)?.send({ connection: state.connection, line })
    await this.#conditions.until(() => Boolean(this.#directCalls.get(id)?.result ?? state.failure))
    const { text = describeFailure(state), isError = true } = this.#directCalls.get(id)?.result ?? {}
    this.#directCalls.delete(id)
    return { text, isError }
  }

  #states(): ServerState[] {
    this.#catchUp()
    return [...this.#relays.keys()]
  }

  #catchUp(): void {
    for (const relay of this.#relays.values()) relay.catchUp()
  }
}

function describeFailure(state: ServerState): string {
  return formatFailure(`The MCP server ${state.name} ${state.failure}.`, state.output())
}

// A test ends a server with SIGKILL or SIGTERM, which a wrapper such as npx reports as 137 or 143.
function isCrash({ code, signal }: Exit): boolean {
  return signal ? signal !== 'SIGKILL' && signal !== 'SIGTERM' : ![0, 137, 143].includes(code as number)
}
