import { hashedName, MAX_NAME_LENGTH } from '../kit/mcp/hashed-name.ts'
import type { McpEndpoint } from '../kit/mcp/index.ts'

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
