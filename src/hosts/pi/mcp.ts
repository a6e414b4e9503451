import { join } from 'node:path'
import type { AgentContext } from '../../core/host.ts'
import type { Env } from '../../sandbox/env.ts'
import { serversIn } from '../kit/mcp/declared.ts'
import { hashedName, MAX_NAME_LENGTH } from '../kit/mcp/hashed-name.ts'
import { refuseFailedServers, type WithMcp } from '../kit/mcp/index.ts'
import { MCP_VARIABLE } from './provider.ts'

export function mcpTool(server: string, tool: string): string {
  const name = `mcp__${server}__${tool}`.replaceAll(/\W/g, '_')
  return name.length <= MAX_NAME_LENGTH ? name : hashedName(name, server, tool, 8)
}

/** By default pi would not offer the tools to its model. */
export function mcpEnv({ mcp, cwd }: WithMcp<AgentContext>): Env {
  return {
    ...mcp.prefixEnv(() => serversIn(join(cwd, '.pi', 'mcp.json'))),
    [MCP_VARIABLE]: mcp.isEmpty ? undefined : JSON.stringify(mcp.map((each) => ({ ...each, exposure: 'direct' }))),
  }
}

/** pi's command `/mcp` waits until each server has connected or failed, and then shows a line for each. */
export async function waitForServers(context: WithMcp, runCommand: (name: string) => Promise<void>): Promise<void> {
  if (context.mcp.isEmpty) return
  let shown = ''
  context.subscribe((event) => {
    const { method, message } = (event.type === 'native' ? event.data : {}) as { method?: string; message?: string }
    if (method === 'notify') shown += `\n${message}`
  })
  await runCommand('mcp').catch((cause) => {
    throw new Error("`mcpServers` needs pi's built-in MCP extension, which is turned off.", { cause })
  })
  const names = Object.keys(context.mcp.servers)
  const isConnected = (name: string): boolean => shown.includes(`\n${name}: connected`)
  if (!names.every(isConnected) || shown.includes('\noverridden: ')) refuseFailedServers([shown.trim()])
}
