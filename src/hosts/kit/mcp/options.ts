import { anEnv, arrayOf, aString, checkOptions, isObject, type Rule } from '../../../base/options.ts'
import { isUrl } from '../../../base/url.ts'

/** A program that speaks MCP on stdio, or the address of a server. A file URL in `args` becomes its path. */
export type McpServer =
  { command: string; args?: readonly (string | URL)[]; env?: Readonly<Record<string, string>> } | { url: string }

export type McpServers = Readonly<Record<string, McpServer>>

export interface McpOptions {
  /** MCP servers by name. `host.mcpTool(server, tool)` gives the name that a script calls a tool by. */
  mcpServers?: McpServers
}

export const MCP_RULES: Record<keyof McpOptions, Rule> = {
  mcpServers: [
    'an object of { command, args?, env? } or { url }, with names of letters, digits, _ and -',
    (value) =>
      isObject(value) &&
      Object.entries(value).every(
        ([name, server]) => /^[\w-]+$/.test(name) && isObject(server) && (server.command ?? server.url) !== undefined,
      ),
  ],
}

const PROGRAM: Record<string, Rule> = {
  command: aString,
  args: arrayOf('strings or file URLs', (value) => typeof value === 'string' || isUrl(value)),
  env: anEnv,
}

export function checkServers(where: string, servers: McpServers): void {
  checkOptions(where, { mcpServers: servers }, MCP_RULES)
  for (const [name, server] of Object.entries(servers))
    checkOptions(`${where}: mcpServers.${name}`, server, 'url' in server ? { url: aString } : PROGRAM)
}
