// Runs inside a host, and puts a relay before each stdio MCP server that a plugin or the host's own config declares.
import { ChildProcess } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { RELAY_FLAG, relayFlag } from '../../../process/relayed.ts'

/** Names a file with the link's `prefix()`, as JSON. */
export const PREFIX_VARIABLE = 'TROUPE_MCP_PREFIX'

export function withRelay(commandLine: string[], name?: string): string[] {
  const file = process.env[PREFIX_VARIABLE]
  const prefix: string[] = file ? JSON.parse(readFileSync(file, 'utf8')) : []
  if (prefix.length === 0 || commandLine.some((word) => String(word).startsWith(RELAY_FLAG))) return commandLine
  return [...(name === undefined ? prefix : prefix.with(-1, relayFlag(name))), ...commandLine]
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
