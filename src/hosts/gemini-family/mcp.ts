import { join } from 'node:path'
import type { AgentContext } from '../../core/host.ts'
import type { Env } from '../../sandbox/env.ts'
import { type DeclaredServer, pluginServers, serversIn } from '../kit/mcp/declared.ts'
import type { WithMcp } from '../kit/mcp/index.ts'

const GATEWAY_VARIABLE = 'TROUPE_MCP_GATEWAY'

export function serversOfExtension(folder: string, host: string): DeclaredServer[] {
  return pluginServers(folder, [`${host}-extension.json`])
}

/** What goes before the command line of each server that the host finds by itself. */
export function serverPrefix(
  { mcp, cwd }: WithMcp<AgentContext>,
  host: string,
  configDir: string,
  extensions: () => readonly string[],
): string[] {
  return mcp.prefix(() => [
    ...extensions().flatMap((folder) => serversOfExtension(folder, host)),
    ...[join(cwd, `.${host}`), configDir].flatMap((folder) => serversIn(join(folder, 'settings.json'))),
  ])
}

/** Settings that take the place of the extensions' servers with a `url`, and lead to their relays. */
export function relayUrls(
  { mcp }: WithMcp<AgentContext>,
  host: string,
  extensions: readonly string[],
): { settings: object; env: Env } {
  // Only an extension's own entry can have the extension's variables.
  const servers = extensions
    .flatMap((folder) => serversIn(join(folder, `${host}-extension.json`)))
    .filter(({ name, entry }) => !(name in mcp.servers) && !JSON.stringify(entry).includes('$'))
  // A launch that is booted ahead of time reads the settings of the one before it, and has a gateway of its own.
  const entries = mcp.gateway.relayUrls(servers, `\${${GATEWAY_VARIABLE}}`).map(({ name, entry }) => [name, entry])
  if (entries.length === 0) return { settings: {}, env: {} }
  return { settings: { mcpServers: Object.fromEntries(entries) }, env: { [GATEWAY_VARIABLE]: mcp.gateway.address } }
}
