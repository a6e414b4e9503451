import { parseJsonLine } from '../../../base/json-lines.ts'
import type { Evidence } from '../../../events/evidence.ts'
import type { McpResult } from '../../../events/types.ts'
import { describeExit, type Exit } from '../../../process/exit.ts'
import { lastTellingLines } from '../../../process/telling-lines.ts'
import { textOf } from '../content.ts'
import type { RelayRecord } from './protocol.ts'

const KEPT_LINES = 300

interface Message {
  id?: string | number
  method?: string
  params?: { name?: string; arguments?: unknown; cursor?: string }
  error?: { message?: string }
  result?: Partial<McpResult> & { capabilities?: { tools?: object }; tools?: { name: string }[]; nextCursor?: string }
}

/** A `tools/call` as the server got it. */
export interface ServerCall {
  id: string | number
  server: string
  tool: string
  args: unknown
  /** Absent until the server has answered. */
  result?: McpResult
}

export interface ServerListener {
  onCall(call: ServerCall): void
  /** The server has ended, and the host had not asked it to. */
  onExit(server: ServerState, exit: Exit): void
  onChange(): void
}

/** What a relay has seen of one server during one launch. */
export class ServerState {
  readonly name: string
  /** The server's names for its tools, once the host has the whole list. */
  tools?: string[]
  /** The one on which the host last got that list. */
  connection = ''
  /** Why the server is of no use now, as the end of a sentence. */
  failure?: string
  readonly #listener: ServerListener
  readonly #waiting = new Map<string, { what: string; onAnswer(answer: Message): void }>()
  readonly #stderr: string[] = []
  readonly #stdout: string[] = []
  #pages: string[] = []
  #started = false
  #claimsTools = false
  /** The failure that other answers do not end. */
  #listRefusal?: string

  constructor(name: string, listener: ServerListener) {
    this.name = name
    this.#listener = listener
  }

  add(record: RelayRecord): void {
    this.#started = true
    if (record.type === 'start') this.#restart()
    else if (record.type === 'failure') this.failure = record.reason
    else if (record.type === 'stderr') keep(this.#stderr, record.line)
    else if (record.type !== 'exit') this.#onLine(record.type, record.connection, record.line)
    else if (!record.asked) {
      this.failure = describeExit(record)
      this.#listener.onExit(this, record)
    }
    this.#listener.onChange()
  }

  /** Whether it failed before it had given a list of its tools. */
  get hasFailedToStart(): boolean {
    return this.failure !== undefined && (!this.tools || this.#listRefusal !== undefined)
  }

  /** There is none for a server that works and has answered every request. */
  evidence(): Evidence[] {
    const problem = this.#problem()
    return problem ? [['MCP server', [`${this.name} ${problem}`]], ...this.output()] : []
  }

  output(): Evidence[] {
    return [
      ['Its stderr', lastTellingLines(this.#stderr)],
      ['Its stdout', lastTellingLines(this.#stdout).map((line) => `${line} (not JSON-RPC)`)],
    ]
  }

  #restart(): void {
    if (this.failure) this.#waiting.clear()
    this.failure = undefined
    this.#listRefusal = undefined
  }

  #problem(): string | undefined {
    if (this.failure) return this.failure
    if (!this.#started) return undefined
    const waiting = [...this.#waiting.values()].at(-1)
    if (waiting) return `has not answered ${waiting.what}`
    return this.tools ? undefined : 'has not listed its tools'
  }

  #onLine(from: 'host' | 'server', connection: string, line: string): void {
    const message = parseJsonLine<Message>(line)
    if (!message && from === 'server' && line.trim() !== '') keep(this.#stdout, line)
    if (message?.id === undefined) return
    const key = JSON.stringify([connection, message.id])
    if (from === 'host' && message.method) this.#onRequest(key, connection, message)
    if (from !== 'server' || message.method) return
    if (message.result) this.failure = this.#listRefusal
    const { onAnswer } = this.#waiting.get(key) ?? {}
    this.#waiting.delete(key)
    onAnswer?.(message)
  }

  #onRequest(key: string, connection: string, { id, method, params = {} }: Message): void {
    const expect = (what: string, onAnswer: (answer: Message) => void): void =>
      void this.#waiting.set(key, { what, onAnswer })
    if (method === 'initialize' || method === 'server/discover') {
      expect(method, ({ result, error }) => {
        if (error && method === 'initialize') this.failure = `refused initialize: ${error.message}`
        this.#claimsTools ||= Boolean(result?.capabilities?.tools)
        if (result && !result.capabilities?.tools) this.tools ??= []
      })
    } else if (method === 'tools/list') {
      expect(method, ({ result, error }) => {
        this.#listRefusal = error && this.#claimsTools ? `refused tools/list: ${error.message}` : undefined
        this.failure = this.#listRefusal
        const names = Array.isArray(result?.tools) ? result.tools.map((tool) => tool?.name) : []
        this.#pages = [...(params.cursor ? this.#pages : []), ...names]
        if (!result?.nextCursor) [this.tools, this.connection] = [this.#pages, connection]
      })
    } else if (method === 'tools/call') {
      const call = { id, server: this.name, tool: String(params.name), args: params.arguments } as ServerCall
      expect(`a call of ${call.tool}`, (answer) => {
        call.result = toResult(answer)
      })
      this.#listener.onCall(call)
    }
  }
}

function toResult({ result, error }: Message): McpResult {
  if (!result) return { text: String(error?.message), isError: true, content: [] }
  const { isError, structuredContent } = result
  const content = Array.isArray(result.content) ? result.content : []
  return {
    text: textOf(content),
    isError: isError === true,
    content,
    ...(structuredContent !== undefined && { structuredContent }),
  }
}

function keep(lines: string[], line: string): void {
  if (lines.push(line) > 2 * KEPT_LINES) lines.splice(0, KEPT_LINES)
}
