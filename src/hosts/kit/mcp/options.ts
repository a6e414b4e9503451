import { anEnv, arrayOf, aString, checkOptions, oneOf, type Rule } from '../../../base/options.ts'
import { isUrl } from '../../../base/url.ts'
import { isRecord } from '../../../base/values.ts'

/** A program that speaks MCP on stdio. A file URL in `args` becomes its path. */
export interface StdioServer {
  type?: 'stdio'
  command: string
  args?: readonly (string | URL)[]
  env?: Readonly<Record<string, string>>
  /** A relative path starts in the agent's `cwd`. */
  cwd?: string | URL
}

/** The address of a server, which speaks Streamable HTTP unless its `type` is `'sse'`. */
export interface HttpServer {
  type?: 'http' | 'streamable-http' | 'sse'
  url: string
  headers?: Readonly<Record<string, string>>
}

/** An entry as in `.mcp.json`. */
export type McpServer = StdioServer | HttpServer

export type McpServers = Readonly<Record<string, McpServer>>

export interface McpOptions {
  /** MCP servers by name. `host.mcpTool(server, tool)` gives the name that a script calls a tool by. */
  mcpServers?: McpServers
}

export const MCP_RULES: Record<keyof McpOptions, Rule> = {
  mcpServers: [
    'an object of { command, args?, env? } or { url }, with names of letters, digits, _ and -',
    (value) =>
      isRecord(value) &&
      Object.entries(value).every(
        ([name, server]) => /^[\w-]+$/.test(name) && isRecord(server) && (server.command ?? server.url) !== undefined,
      ),
  ],
}

const isPath = (value: unknown): boolean => typeof value === 'string' || isUrl(value)

const STDIO: Record<keyof StdioServer, Rule> = {
  type: oneOf('stdio'),
  command: aString,
  args: arrayOf('strings or file URLs', isPath),
  env: anEnv,
  cwd: ['a path or a file URL', isPath],
}

const HTTP: Record<keyof HttpServer, Rule> = {
  type: oneOf('http', 'streamable-http', 'sse'),
  url: [
    'an http or https address',
    (value) => typeof value === 'string' && /^https?:$/.test(URL.parse(value)?.protocol ?? ''),
  ],
  headers: ['an object of strings', isRecord],
}

// The message leaves the value out, since it is often a secret.
function checkHeaders(where: string, headers: object = {}): void {
  for (const [name, value] of Object.entries(headers)) {
    if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name) || typeof value !== 'string' || /[^\t -~\x80-\xff]/.test(value))
      throw new TypeError(
        `${where}: the header '${name}' needs a name without spaces, and a value that is one line of text.`,
      )
  }
}

export function checkServers(where: string, servers: McpServers): void {
  checkOptions(where, { mcpServers: servers }, MCP_RULES)
  for (const [name, server] of Object.entries(servers)) {
    checkOptions(`${where}: mcpServers.${name}`, server, 'url' in server ? HTTP : STDIO)
    if ('url' in server) checkHeaders(`${where}: mcpServers.${name}`, server.headers)
  }
}
