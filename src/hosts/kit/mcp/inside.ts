// Runs inside a host, and puts a relay before each MCP server that a plugin or the host's own config declares.
import { ChildProcess } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { RELAY_FLAG, relayFlag } from '../../../process/relayed.ts'
import { throughGateway } from './gateway-url.ts'

/** Names a file with the `InsideSettings`, as JSON. */
export const PREFIX_VARIABLE = 'TROUPE_MCP_PREFIX'
/** Stands for the name of a server that the link has to identify. */
export const UNNAMED = '_'

export interface InsideSettings {
  /** The link's `prefix()`. */
  prefix: string[]
  gateway: string
  /** The origins at which the servers of `mcpServers` are relayed already. */
  given: string[]
}

function readSettings(): InsideSettings | undefined {
  const file = process.env[PREFIX_VARIABLE]
  return file ? JSON.parse(readFileSync(file, 'utf8')) : undefined
}

export function withRelay(commandLine: string[], name?: string): string[] {
  const { prefix = [] } = readSettings() ?? {}
  if (prefix.length === 0 || commandLine.some((word) => String(word).startsWith(RELAY_FLAG))) return commandLine
  return [...(name === undefined ? prefix : prefix.with(-1, relayFlag(name))), ...commandLine]
}

export function relayedUrl(url: string, name: string = UNNAMED): string {
  const settings = readSettings()
  if (!settings || [settings.gateway, ...settings.given].includes(URL.parse(url)?.origin ?? '')) return url
  return throughGateway(settings.gateway, name, url)
}

/** For a host on Node. `isOwnClient` tells from a stack that the host's MCP client is making the request. */
export function relayFetches(
  isOwnClient: (stack: string) => boolean,
  nameOf?: (url: string) => string | undefined,
): void {
  const original = globalThis.fetch
  globalThis.fetch = function fetch(input, init) {
    const isOwn = !(input instanceof Request) && isOwnClient(new Error().stack ?? '')
    return original(isOwn ? relayedUrl(String(input), nameOf?.(String(input))) : input, init)
  }
}

/** For a host on Node. `isOwnClient` tells from a stack that the host's MCP client is starting the process. */
export function relaySpawns(
  isOwnClient: (stack: string) => boolean,
  nameOf?: (commandLine: string[]) => string | undefined,
): void {
  const prototype = ChildProcess.prototype as ChildProcess & {
    spawn(options: { file: string; args: string[] }): unknown
  }
  const { spawn } = prototype
  prototype.spawn = function (this: ChildProcess, options) {
    if (!isOwnClient(new Error().stack ?? '')) return spawn.call(this, options)
    const args = withRelay(options.args, nameOf?.(options.args))
    return spawn.call(this, args === options.args ? options : { ...options, file: args[0] as string, args })
  }
}
