import { join } from 'node:path'
import { settlesWithin } from '../../../base/deadline.ts'
import { writeAtomically } from '../../../base/files.ts'
import { poll } from '../../../base/poll.ts'
import type { LaunchContext } from '../../../core/host.ts'
import type { Evidence } from '../../../events/evidence.ts'
import { wasEndedByTest } from '../../../process/ended-by-test.ts'
import { RELAY_FLAG, relayFor } from '../../../process/relayed.ts'
import { sendSignal } from '../../../process/signal.ts'
import { readTable } from '../../../process/table.ts'
import { untilWaiting } from '../../../process/until-waiting.ts'
import type { Env } from '../../../sandbox/env.ts'
import type { ToolResult } from '../../../scenario/protocol.ts'
import { createConditions } from '../conditions.ts'
import { type DeclaredServer, identify } from './declared.ts'
import { directCall } from './direct-call.ts'
import { Gateway } from './gateway.ts'
import { relayHttp } from './http-relay.ts'
import { type InsideSettings, PREFIX_VARIABLE, UNNAMED } from './inside.ts'
import type { McpServers } from './options.ts'
import { ResultPairing } from './pair-results.ts'
import type { McpEndpoint, Relay, RelayContext, ServerStart } from './protocol.ts'
import { type ServerCall, type ServerListener, ServerState } from './server-state.ts'
import { StdioRelays } from './stdio-relay.ts'
import type { McpClientTraits, ToolName } from './traits.ts'

/** How long a host gets to take a step that it may not take at all: to try again, or to ask for a further page. */
const NEXT_STEP_MS = 1000

export type LinkContext = RelayContext & Pick<LaunchContext, 'home' | 'emit' | 'fail'>

interface Linked {
  relay: Relay
  /** What stands for the server in the host's names for its tools. */
  alias: string
  /** For a server that the host has found by itself, what tells it from the others. */
  found?: string
}

/** The MCP servers of one launch, each behind a relay. */
export class McpLink {
  /** What to tell the host about the servers of `mcpServers`, by their names. */
  readonly servers: Record<string, McpEndpoint> = {}
  readonly pairing: ResultPairing
  readonly traits: McpClientTraits
  readonly gateway: Gateway = new Gateway({
    createState: (name) => this.#createState(name),
    onRelay: (state, linked) => this.#linked.set(state, linked),
  })
  readonly #context: LinkContext
  readonly #toolName: ToolName
  readonly #stdio: StdioRelays
  readonly #conditions = createConditions()
  readonly #linked = new Map<ServerState, Linked>()
  readonly #directCalls = new Map<unknown, (call?: ServerCall) => void>()
  /** The errors of a boot wait for its end. If it fails, its own error tells of them. */
  #heldErrors?: string[] = []
  #changes = 0

  constructor(context: LinkContext, toolName: ToolName, traits: McpClientTraits = {}) {
    this.#context = context
    this.#toolName = toolName
    this.traits = traits
    this.#stdio = new StdioRelays(context, traits)
    this.pairing = new ResultPairing(({ server, tool }) => this.#nameOf(server, tool), this.catchUp)
  }

  async open(servers: McpServers): Promise<this> {
    await this.gateway.open(this.#context)
    for (const [name, server] of Object.entries(servers)) {
      if (server.type === 'sse' && this.traits.lacksSse)
        throw new Error(
          `The MCP server ${name} has the type 'sse', and this host only speaks stdio and Streamable HTTP.`,
        )
      const state = this.#createState(name)
      const relay = 'url' in server ? await relayHttp(this.#context, server, state) : undefined
      if (!('url' in server)) this.servers[name] = this.#stdio.program(name, () => state, server)
      else this.servers[name] = relay?.endpoint ?? { url: server.url }
      if (relay || !('url' in server)) this.#linked.set(state, { relay: relay ?? this.#stdio, alias: name })
    }
    return this
  }

  /**
   * For the stdio servers that the host finds by itself, as in a plugin: the command line that relays the one which
   * follows it. `declared` gives the servers that one may be. Where the name is known, put its `relayFlag` last instead.
   */
  prefix(declared: (start: ServerStart) => readonly DeclaredServer[] = () => []): string[] {
    const { command, args } = this.#stdio.program(UNNAMED, (start) => {
      const named = start.flag.slice(RELAY_FLAG.length)
      const {
        name,
        alias = name,
        plugin,
      }: DeclaredServer = named === UNNAMED ? identify(declared(start), start) : { name: named, entry: {} }
      const found = JSON.stringify([name, plugin?.name])
      const [state = this.#createState(name)] = [...this.#linked].find(([, each]) => each.found === found) ?? []
      this.#linked.set(state, { relay: this.#stdio, alias, found })
      return state
    })
    return [command, ...args]
  }

  /** Hands `prefix()` to our code inside the host. It is in a file, since the model's shell sees the variables. */
  prefixEnv(declared?: (start: ServerStart) => readonly DeclaredServer[]): Env {
    const file = join(this.#context.dir, 'prefix.json')
    this.gateway.declared.push(...(declared?.({ commandLine: [], env: {} }) ?? []))
    const given = Object.values(this.servers).flatMap((server) => ('url' in server ? new URL(server.url).origin : []))
    const settings: InsideSettings = { prefix: this.prefix(declared), gateway: this.gateway.address, given }
    writeAtomically(file, JSON.stringify(settings))
    return { [PREFIX_VARIABLE]: file }
  }

  /** The servers as a host's config has them. */
  map<T>(toEntry: (endpoint: McpEndpoint, name: string) => T): Record<string, T> {
    return Object.fromEntries(Object.entries(this.servers).map(([name, server]) => [name, toEntry(server, name)]))
  }

  /** Whether `mcpServers` has none. */
  get isEmpty(): boolean {
    return Object.keys(this.servers).length === 0
  }

  /** Whether it follows any server so far. */
  get hasServers(): boolean {
    return this.#linked.size > 0
  }

  /** Resolves with the host's names for the tools of `mcpServers` once it has them. Rejects if a server has failed. */
  async tools(): Promise<string[]> {
    const all = this.#given()
    const mayGoOn = (state: ServerState): boolean => state.mayRetry || state.list.more === 'possible'
    do await this.#conditions.until(() => all.every(({ isReady }) => isReady) || all.some(({ failure }) => failure))
    while (all.some(mayGoOn) && (await this.#changesSoon()))
    this.throwIfFailed('given')
    return all.flatMap((state) => (state.tools ?? []).map((tool) => this.#nameOf(state, tool)))
  }

  /** The server and its own name for the tool that the host calls `name`. */
  findTool(name: string): { server: string; tool: string } | undefined {
    const found = this.#find(name)
    return found && { server: found.state.name, tool: found.tool }
  }

  /** For a host that cannot be asked: sends a call over its connection. Gives nothing if no server has that tool. */
  callTool(name: string, args: unknown): Promise<ToolResult> | undefined {
    const found = this.#find(name)
    return found && this.#send(found.state, found.tool, args)
  }

  /** With `'given'`, only for the servers of `mcpServers`. No `spawn` waits for the others on every host. */
  throwIfFailed(which: 'all' | 'given' = 'all', cause?: unknown): void {
    const failed = (which === 'all' ? this.#states() : this.#given()).filter(({ failure }) => failure)
    if (failed.length > 0) throw new Error(failed.map((state) => state.describeFailure()).join('\n\n'), { cause })
  }

  /** Call it when the boot has succeeded. From then on, each error of a server is an event at once. */
  reportErrors(): void {
    const held = this.#heldErrors ?? []
    this.#heldErrors = undefined
    for (const text of held) this.report(text)
  }

  report(text: string): void {
    if (this.#heldErrors) this.#heldErrors.push(text)
    else this.#context.emit({ type: 'error', source: 'mcp', text })
  }

  /** Reports each server that never started, or that ends in the work that follows its last answer. */
  async lastCheck(): Promise<void> {
    const states = this.#states()
    // A relay on stdio names its connection by its pid.
    await Promise.all(states.flatMap(({ running }) => [...running].map((pid) => untilWaiting(Number(pid)))))
    this.catchUp()
    await settlesWithin(
      NEXT_STEP_MS,
      this.#conditions.until(() => states.every(({ ending }) => ending.size === 0)),
    )
    for (const state of states) state.reportFailedStart()
  }

  /** Sends SIGTERM to each stdio server's process group. Waits up to a second for their exits, or until the host has seen those. */
  async stopServers(until: 'exited' | 'seen'): Promise<void> {
    const running = (): number[] => this.#states().flatMap((state) => [...state.running].map(Number))
    const known = running()
    // A relay that was killed has recorded no exit, and another process may have its pid by now.
    const rows = known.length > 0 ? await readTable() : []
    const relays = rows.flatMap((row) => (known.includes(row.pid) && relayFor(row) ? row.pid : []))
    // Not every host gives a server a process group of its own.
    for (const pid of relays) if (!sendSignal(-pid, 'SIGTERM')) sendSignal(pid, 'SIGTERM')
    const isThere = (pid: number): boolean => (until === 'seen' ? sendSignal(pid, 0) : running().includes(pid))
    await poll(() => !relays.some(isThere), { limitMs: NEXT_STEP_MS, maxPauseMs: 4 })
  }

  /**
   * Waits up to `limitMs` for every stdio server to end, so that `tools()` then waits for the lists of their successors.
   * Resolves with the names of those that still run, and of those with a url, whose connections have no visible end.
   */
  async forgetEndedServers(limitMs: number): Promise<string[]> {
    const states = this.#states()
    const withUrl = Object.keys(this.servers).filter((name) => 'url' in (this.servers[name] as McpEndpoint))
    for (const [{ name }, { relay, found }] of this.#linked) if (found && relay !== this.#stdio) withUrl.push(name)
    if (withUrl.length > 0) return withUrl
    await settlesWithin(
      limitMs,
      this.#conditions.until(() => states.every(({ running }) => running.size === 0)),
    )
    const left = states.filter(({ running }) => running.size > 0)
    if (left.length === 0) for (const { list } of states) list.tools = undefined
    return left.map(({ name }) => name)
  }

  evidence(): Evidence[] {
    const states = this.#states()
    const awaited = this.pairing.awaited().slice(0, 3)
    const lines = awaited.map(
      ({ server, tool }) => `${server.name} has answered a call of ${tool}, and the host has made no result of it`,
    )
    return [
      ...states.flatMap((state) => state.evidence()),
      ...(lines.length > 0 ? [['MCP server', lines] as const] : []),
    ]
  }

  /** Puts on the timeline all that the relays have logged so far. */
  readonly catchUp = (): void => this.#stdio.catchUp()

  #changesSoon(): Promise<boolean> {
    const before = this.#changes
    return settlesWithin(
      NEXT_STEP_MS,
      this.#conditions.until(() => this.#changes > before),
    )
  }

  #createState(name: string): ServerState {
    const { home, emit, fail } = this.#context
    const listener: ServerListener = {
      emit,
      wasEndedByTest: (pid) => wasEndedByTest(home, pid),
      onError: (text) => this.report(text),
      onTooLong: (text) => fail(new Error(text)),
      onCall: (call) => this.pairing.reached(call),
      onCallEnd: (call) => {
        this.pairing.ended(call)
        this.#directCalls.get(call.id)?.(call)
      },
      onChange: () => {
        this.#changes++
        this.#conditions.check()
        if (state.failure) for (const end of this.#directCalls.values()) end()
      },
    }
    const state = new ServerState(name, listener, this.traits)
    return state
  }

  #nameOf(state: ServerState, tool: string): string {
    return this.#toolName(this.#linked.get(state)?.alias ?? state.name, tool)
  }

  #find(name: string): { state: ServerState; tool: string } | undefined {
    return this.#states()
      .flatMap((state) => (state.tools ?? []).map((tool) => ({ state, tool })))
      .find(({ state, tool }) => this.#nameOf(state, tool) === name)
  }

  async #send(state: ServerState, tool: string, args: unknown): Promise<ToolResult> {
    const request = directCall(state, tool, args)
    const { result, needsInput } = await new Promise<Partial<ServerCall>>((resolve) => {
      if (state.failure) return resolve({})
      this.#directCalls.set(request.id, (call) => (call || state.failure) && resolve(call ?? {}))
      this.#linked.get(state)?.relay.send(state.list.connection, request)
    })
    this.#directCalls.delete(request.id)
    if (needsInput) throw new Error(`${tool} asks for more input, which only the host can give. Script a toolCall().`)
    if (result) return { text: result.text, isError: result.isError }
    return { text: state.failure ? state.describeFailure() : `The MCP server ${state.name} has ended.`, isError: true }
  }

  #given(): ServerState[] {
    return this.#states().filter((state) => !this.#linked.get(state)?.found)
  }

  #states(): ServerState[] {
    this.catchUp()
    return [...this.#linked.keys()]
  }
}
