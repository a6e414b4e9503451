import { join } from 'node:path'
import type { AgentContext } from '../../core/host.ts'
import { type DeclaredServer, pluginServers, serversIn } from '../kit/mcp/declared.ts'
import type { WithMcp } from '../kit/mcp/index.ts'

export function mcpTool(server: string, tool: string): string {
  return `mcp__${server}__${tool}`.replaceAll(/[^\w-]/g, '_')
}

export function serversOfPlugin(folder: string): DeclaredServer[] {
  const servers = pluginServers(folder, ['.claude-plugin/plugin.json'])
  return servers.map((server) => ({ ...server, alias: `plugin_${server.plugin?.name}_${server.name}` }))
}

/** What goes before the command line of each server that Claude Code finds by itself. */
export function serverPrefix({ mcp, cwd }: WithMcp<AgentContext>, configDir: string): string[] {
  return mcp.prefix(({ env: { CLAUDE_PLUGIN_ROOT: root } }) =>
    root
      ? serversOfPlugin(root)
      : [join(cwd, '.mcp.json'), join(configDir, '.claude.json')].flatMap((file) => serversIn(file)),
  )
}

/** Entries that take the place of the plugins' servers with a `url`, and lead to their relays. */
export function relayUrls({ mcp }: WithMcp<AgentContext>, plugins: readonly { path: string }[]): object {
  // Only a plugin's own entry can have the plugin's variables.
  const servers = plugins
    .flatMap(({ path }) => serversOfPlugin(path))
    .filter(({ entry }) => !/\$\{(CLAUDE_PLUGIN_|user_config)|headersHelper/.test(JSON.stringify(entry)))
  return Object.fromEntries(
    mcp.gateway.relayUrls(servers).map(({ name, plugin, entry }) => [`plugin:${plugin?.name}:${name}`, entry]),
  )
}
