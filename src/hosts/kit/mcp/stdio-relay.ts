import { appendFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import { ownProgram } from '../../../base/own-file.ts'
import { tailJsonLines } from '../../../base/tail.ts'
import { isUrl, pathText } from '../../../base/url.ts'
import { nameRelay, relayFlag } from '../../../process/relayed.ts'
import type { Message } from './json-rpc.ts'
import type { StdioServer } from './options.ts'
import type { McpProgram, Relay, RelayContext, RelayRecord, RelaySpec, RelayStart } from './protocol.ts'
import type { ServerState } from './server-state.ts'
import type { McpClientTraits } from './traits.ts'

/** The build bundles the relay. */
const RELAY = ownProgram('relay', import.meta.url)
/** The relay uses no network, and an agent's variables would make Node load its HTTP client first. */
const NODE_FLAGS = process.allowedNodeEnvironmentFlags.has('--use-env-proxy') ? ['--no-use-env-proxy'] : []

/** The relay processes of one launch. They share a log, so that what its servers do stays in order. */
export class StdioRelays implements Relay {
  readonly #context: RelayContext
  readonly #traits: McpClientTraits
  /** By the number of its spec, the function that says which server a relay runs. */
  readonly #identify: ((start: RelayStart) => ServerState)[] = []
  readonly #byConnection = new Map<string, ServerState>()
  readonly #paths: Pick<RelaySpec, 'log' | 'requests'>
  #readLog?: () => void
  #isReading = false

  constructor(context: RelayContext, traits: McpClientTraits) {
    this.#context = context
    this.#traits = traits
    this.#paths = { log: join(context.dir, 'log.jsonl'), requests: join(context.dir, 'direct', 'calls.jsonl') }
  }

  /** What a host has to start for a server. Without `server`, the server's own command line has to follow it. */
  program(name: string, identify: (start: RelayStart) => ServerState, server?: StdioServer): McpProgram {
    const context = this.#context
    const { command, args = [], env = {}, cwd } = server ?? {}
    const spec: RelaySpec = {
      ...this.#paths,
      number: this.#identify.push(identify) - 1,
      signalsDescendants: this.#traits.signalsDescendants,
      server: server && {
        commandLine: [command as string, ...args.map((arg) => resolveArg(context, arg))],
        env: context.instrument?.(env) ?? env,
        cwd: cwd && resolveArg(context, cwd),
      },
    }
    const file = join(context.dir, `${spec.number}.json`)
    mkdirSync(context.dir, { recursive: true })
    writeFileSync(file, JSON.stringify(spec))
    this.#readLog ??= tailJsonLines<RelayRecord | RelayStart>(context, spec.log, (record) => this.#add(record))
    return { command: process.execPath, args: [...NODE_FLAGS, RELAY, file, relayFlag(name)] }
  }

  /** Brings the servers' states up to date at once. */
  catchUp(): void {
    // An event of one record can lead here, and the records after it have to wait their turn.
    if (!this.#isReading) this.#readLog?.()
  }

  send(connection: string, request: Message): void {
    appendFileSync(this.#paths.requests, `${JSON.stringify({ connection, line: JSON.stringify(request) })}\n`)
  }

  #add(record: RelayRecord | RelayStart): void {
    this.#isReading = true
    try {
      if (record.type === 'relay') this.#addRelay(record)
      else this.#byConnection.get(record.connection)?.add(record)
    } finally {
      this.#isReading = false
    }
  }

  #addRelay(start: RelayStart): void {
    const state = this.#identify[start.number]?.(start)
    if (!state) return
    this.#byConnection.set(start.connection, state)
    this.#context.defer(nameRelay(Number(start.connection), state.name))
  }
}

export function resolveArg({ resolve }: Pick<RelayContext, 'resolve'>, arg: string | URL): string {
  // `resolve` also tells watch mode about the file.
  if (typeof arg === 'string' && isAbsolute(arg) && /\.[cm]?[jt]s$/.test(arg) && existsSync(arg))
    return resolve(arg, 'MCP server')
  return isUrl(arg) && pathText(arg).startsWith('file:') ? resolve(arg.href, 'MCP server') : String(arg)
}
