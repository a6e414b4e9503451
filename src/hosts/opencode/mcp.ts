import type { Env } from '../../sandbox/env.ts'
import { type McpEndpoint, type McpLink, refuseFailedServers } from '../kit/mcp/index.ts'
import type { Server } from './dialect.ts'
import type { Json } from './native.ts'
import type { Version } from './program.ts'

export function mcpTool(server: string, tool: string): string {
  return `${server}_${tool.replaceAll(/[^\w-]/g, '_')}`
}

export function mcpConfig(version: Version, mcp: McpLink): object {
  if (mcp.isEmpty) return {}
  const toEntry = (server: McpEndpoint): object =>
    'url' in server ? { type: 'remote', url: server.url } : { type: 'local', command: [server.command, ...server.args] }
  if (version === 1) return { mcp: mcp.map(toEntry) }
  // By default v2 offers the model only a tool that runs code.
  return { mcp: { servers: mcp.map((server) => ({ ...toEntry(server), codemode: false })) } }
}

/** For the servers that a plugin or the user's config declares. */
export function mcpEnv(mcp: McpLink): Env {
  return mcp.prefixEnv()
}

/** Resolves when a prompt would go out with the tools of all servers. */
export async function waitForServers(version: Version, server: Server, mcp: McpLink): Promise<void> {
  if (mcp.isEmpty) return
  const names = Object.keys(mcp.servers)
  for (;;) {
    const changed = server.eventStream.next(({ name }) => name.startsWith('mcp.'))
    const statuses = await readStatuses(version, server)
    const waiting = names.filter((name) => statuses[name]?.status !== 'connected')
    const failed = waiting.filter((name) => statuses[name] && statuses[name].status !== 'pending')
    refuseFailedServers(failed.map((name) => `${name}: ${statuses[name].error ?? statuses[name].status}`))
    if (waiting.length === 0) break
    await changed
  }
  if (version === 2) await (await server.scenarioPlugin).waitForTools(await mcp.tools())
}

// v1 answers once each server has connected or failed.
async function readStatuses(version: Version, { client }: Server): Promise<Record<string, Json>> {
  if (version === 1) return client.request('GET', '/mcp')
  const { data } = await client.request('GET', '/api/mcp')
  return Object.fromEntries(data.map(({ name, status }: Json) => [name, status]))
}
