import type { Manifest } from '../../base/manifest.ts'
import { ownFile } from '../../base/own-file.ts'
import { preloadArg } from '../../base/preload-arg.ts'
import type { Env } from '../../sandbox/env.ts'
import { hashedName, MAX_NAME_LENGTH } from '../kit/mcp/hashed-name.ts'
import type { McpEndpoint, McpLink } from '../kit/mcp/index.ts'

export const MCP_CLIENT = '@deepseek-ai/dsh-mcp-client'

export function mcpTool(server: string, tool: string): string {
  const joined = `mcp__${server}__${tool}`
  const name = joined.replaceAll(/[^\w-]/g, '_')
  return name === joined && name.length <= MAX_NAME_LENGTH ? name : hashedName(name, server, tool, 12)
}

/** A row becomes active when its server's tools are registered, so the boot waits for them. */
export function mcpRows(servers: Record<string, McpEndpoint>): { id: string; name: string; config: object }[] {
  return Object.entries(servers).map(([serverName, server]) => ({
    id: `mcp-${serverName}`,
    name: MCP_CLIENT,
    config: {
      serverName,
      transport: 'url' in server ? 'streamable-http' : 'stdio',
      ...server,
      failOnStartupError: true,
    },
  }))
}

/** What makes dsh relay the servers of other rows than ours. Only a plugin or the overlay can have those. */
export function relayOtherRows(
  mcp: McpLink,
  { plugins = [], overlay = [] }: { plugins?: readonly unknown[]; overlay?: readonly Manifest[] },
): { args: string[]; env: Env } {
  if (plugins.length + overlay.length === 0) return { args: [], env: {} }
  const configs = overlay
    .flatMap((row) => row.insert ?? row)
    .flatMap(({ config }) => (config?.serverName ? config : []))
  const env = mcp.prefixEnv(() => configs.map((entry) => ({ name: entry.serverName, entry })))
  return {
    args: [preloadArg(ownFile('relay-servers', import.meta.url))],
    env,
  }
}
