import { MIB, PROTOCOL_LINE_LIMIT } from '../../../base/lines.ts'
import { type Evidence, formatFailure } from '../../../events/evidence.ts'
import type { EventInit, McpResult } from '../../../events/types.ts'
import { FAILED_START } from '../../../process/ended-by-test.ts'
import { describeExit } from '../../../process/exit.ts'
import { lastTellingLines } from '../../../process/telling-lines.ts'
import { isJsonRpc, type Message, parseMessages, toMcpResult } from './json-rpc.ts'
import type { RelayRecord, Sender } from './protocol.ts'
import { ToolList } from './tool-list.ts'
import { type Request, Traffic } from './traffic.ts'
import type { McpClientTraits } from './traits.ts'

const KEPT_LINES = 300
const STDERR_EVENT_LIMIT = 20_000
const STDOUT_ERROR_LIMIT = 20

/** A `tools/call` as the server got it. */
export interface ServerCall {
  id: Request['id']
  server: ServerState
  tool: string
  args: unknown
  /** The server's final answer, if it has given one. */
  result?: McpResult
  /** The server has not run the tool, and wants the call again with more input. */
  needsInput?: boolean
}

export interface ServerListener {
  emit(event: EventInit): void
  /** The server has done something that fails the test. */
  onError(text: string): void
  /** We cannot follow the server any further. */
  onTooLong(text: string): void
  onCall(call: ServerCall): void
  /** The call was answered or cancelled, or its server has ended. */
  onCallEnd(call: ServerCall): void
  onChange(): void
  wasEndedByTest(pid: number): boolean
}

/** What a relay has seen of one server during one launch. */
export class ServerState {
  readonly name: string
  readonly list: ToolList
  /** Why the server is of no use now, as the end of a sentence. */
  failure?: string
  /** The failure was in the handshake, after which a host may try another way. */
  mayRetry = false
  /** The `_meta` of the host's latest request. */
  meta?: Record<string, unknown>
  /** The connections whose process runs. */
  readonly running = new Set<string>()
  /** Those whose process has ended, and whose exit is about to be recorded. */
  readonly ending = new Set<string>()
  readonly #listener: ServerListener
  readonly #traits: McpClientTraits
  readonly #traffic: Traffic
  readonly #stderr: string[] = []
  readonly #stdout: string[] = []
  /** For each connection, whether the host has sent nothing on it but `server/discover`, and had no result. */
  readonly #isProbe = new Map<string, boolean>()
  readonly #madeToFail = new Set<string>()
  #stderrCount = 0
  #started = false
  #claimsTools = false
  /** The failure that other answers do not end. */
  #listRefusal?: string
  /** The failure has been reported, or the test has brought it about. */
  #isExplained = false

  constructor(name: string, listener: ServerListener, traits: McpClientTraits = {}) {
    this.name = name
    this.list = new ToolList(traits.pages)
    this.#listener = listener
    this.#traits = traits
    this.#traffic = new Traffic(name, listener.emit)
  }

  /** The server's names for the tools that the host has, unless it is about to ask for more. */
  get tools(): string[] | undefined {
    return this.list.more === 'certain' ? undefined : this.list.tools?.map(({ name }) => name)
  }

  /** Whether the host has its tools, and waits for no other list. */
  get isReady(): boolean {
    if (!this.list.tools || this.list.more === 'certain') return false
    return !this.#traffic.unanswered.some(({ method }) => method === 'tools/list')
  }

  /** Whether it failed before it had given a list of its tools. */
  get hasFailedToStart(): boolean {
    return this.failure !== undefined && (!this.list.tools || this.#listRefusal !== undefined)
  }

  add(record: RelayRecord): void {
    const { connection } = record
    this.#started = true
    if (record.type === 'start') this.#onStart(record)
    else if (record.type === 'failure') this.#fail(record.reason, record.mayRetry)
    else if (record.type === 'stderr') this.#onStderr(connection, record.line)
    else if (record.type === 'too-long') this.#onTooLong(record.from)
    else if (record.type === 'dropped') this.#traffic.drop(connection, record.id)
    else if (record.type === 'ending') this.ending.add(connection)
    else if (record.type === 'exit') this.#onExit(record)
    else this.#onLine(connection, record.type, record.line)
    this.#listener.onChange()
  }

  /** For a server that no `spawn` has waited for. */
  reportFailedStart(): void {
    if (this.hasFailedToStart && !this.#isExplained) this.#reportFailure()
  }

  describeFailure(): string {
    return formatFailure(`The MCP server ${this.name} ${this.failure}.`, this.#output())
  }

  /** There is none for a server that works and has answered every request. */
  evidence(): Evidence[] {
    const problem = this.#problem()
    return problem ? [['MCP server', [`${this.name} ${problem}`]], ...this.#output()] : []
  }

  #output(): Evidence[] {
    return [
      ['Its stderr', lastTellingLines(this.#stderr)],
      ['Its stdout', lastTellingLines(this.#stdout).map((line) => `${line} (not JSON-RPC)`)],
    ]
  }

  #problem(): string | undefined {
    if (this.failure) return this.failure
    if (!this.#started) return undefined
    const { method, params } = this.#traffic.unanswered.at(-1) ?? {}
    if (method) return `has not answered ${method === 'tools/call' ? `a call of ${params?.name}` : method}`
    return this.isReady ? undefined : 'has not listed its tools'
  }

  #fail(reason: string | undefined, mayRetry = false): void {
    this.failure = reason
    this.mayRetry = mayRetry
    this.#isExplained = false
  }

  #reportFailure(): void {
    this.#isExplained = true
    this.#listener.onError(this.describeFailure())
  }

  #onStart({ connection, pid }: RelayRecord & { type: 'start' }): void {
    this.running.add(connection)
    this.#listRefusal = undefined
    this.#fail(undefined)
    this.#listener.emit({ type: 'mcp.start', server: this.name, pid })
  }

  #onExit({ connection, pid, code, signal, asked }: RelayRecord & { type: 'exit' }): void {
    this.running.delete(connection)
    this.ending.delete(connection)
    const isByTest = !asked && (this.#madeToFail.has(connection) || this.#listener.wasEndedByTest(pid))
    // Some servers exit on a first message that is not `initialize`. Hosts know that, and start them again.
    const isProbe = !isByTest && this.#isProbe.get(connection) === true
    const expected = asked || isByTest || isProbe
    this.#listener.emit({ type: 'mcp.exit', server: this.name, pid, code, signal, expected })
    if (!asked) this.#fail(describeExit({ code, signal }), isProbe)
    if (isByTest) this.#isExplained = true
    if (!expected) this.#reportFailure()
    this.#traffic.close(connection)
  }

  #onStderr(connection: string, line: string): void {
    if (line.startsWith(FAILED_START)) this.#madeToFail.add(connection)
    keep(this.#stderr, line)
    if (++this.#stderrCount > STDERR_EVENT_LIMIT) return
    const text = this.#stderrCount < STDERR_EVENT_LIMIT ? line : '[too much output: the rest has no events]'
    this.#listener.emit({ type: 'mcp.stderr', server: this.name, text })
  }

  #onTooLong(from: Sender): void {
    const what = `a message of more than ${PROTOCOL_LINE_LIMIT / MIB} MiB, which is the most that a troupe reads`
    this.#fail(`${from === 'server' ? 'sent' : 'was sent'} ${what}`)
    this.#listener.onTooLong(this.describeFailure())
  }

  #onLine(connection: string, from: Sender, line: string): void {
    const messages = parseMessages(line)
    if (from === 'server') this.#checkLine(connection, line, messages)
    for (const message of messages) {
      if (from === 'host' && message.method)
        this.#isProbe.set(connection, message.method === 'server/discover' && (this.#isProbe.get(connection) ?? true))
      if (from === 'server' && message.result) {
        this.#isProbe.set(connection, false)
        this.#fail(this.#listRefusal)
      }
      const request = this.#traffic.add(connection, from, message)
      if (request && from === 'host') this.#follow(request)
    }
  }

  #checkLine(connection: string, line: string, messages: readonly Message[]): void {
    const { messageLimit = Number.POSITIVE_INFINITY } = this.#traits
    const bytes = Buffer.byteLength(line)
    if (bytes > messageLimit) {
      const sizes = `${(bytes / MIB).toFixed(1)} MiB, and this host drops any of more than ${messageLimit / MIB} MiB`
      this.#listener.onError(`The MCP server ${this.name} sent a message of ${sizes}.`)
    }
    const isOnStdio = this.running.has(connection)
    if (!isOnStdio || line.trim() === '' || (messages.length > 0 && messages.every(isJsonRpc))) return
    const shown = line.slice(0, 400)
    if (this.#stdout.length < STDOUT_ERROR_LIMIT && !this.#stdout.includes(shown)) {
      const headline = `The MCP server ${this.name} wrote text to stdout that is not JSON-RPC. Log to stderr instead.`
      this.#listener.onError(formatFailure(headline, [['The line', [shown]]]))
    }
    if (!this.#stdout.includes(shown)) keep(this.#stdout, shown)
  }

  #follow(request: Request): void {
    const { id, method, params } = request
    this.meta = params._meta
    if (method === 'initialize' || method === 'server/discover')
      request.onEnd = (answer) => answer && this.#onHandshake(method, answer)
    if (method === 'tools/list') request.onEnd = (answer) => answer && this.#onPage(request, answer)
    if (method !== 'tools/call') return
    const call: ServerCall = { id, server: this, tool: String(params.name), args: params.arguments }
    request.onEnd = (answer) => {
      const { resultType = 'complete' } = answer?.result ?? {}
      if (resultType === 'input_required') call.needsInput = true
      // The result of a call that runs as a task only says that the task exists.
      else if (answer && resultType !== 'task' && !('task' in params)) call.result = toMcpResult(answer)
      this.#listener.onCallEnd(call)
    }
    this.#listener.onCall(call)
  }

  #onHandshake(method: string, { result, error }: Message): void {
    if (error && method === 'initialize') this.#fail(`refused initialize: ${error.message}`, true)
    this.#claimsTools ||= Boolean(result?.capabilities?.tools)
    if (result && !result.capabilities?.tools) this.list.tools ??= []
  }

  #onPage({ connection, params }: Request, { result, error }: Message): void {
    this.#listRefusal = error && this.#claimsTools ? `refused tools/list: ${error.message}` : undefined
    this.#fail(this.#listRefusal)
    this.list.addPage(connection, params, result ?? undefined)
  }
}

function keep(lines: string[], line: string): void {
  if (lines.push(line) > 2 * KEPT_LINES) lines.splice(0, KEPT_LINES)
}
