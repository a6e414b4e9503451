import type { Host } from '../hosts/host.ts'
import type { HostOptions } from '../hosts/plugins.ts'
import { ownFile } from '../process/own-file.ts'

/** A host, as an eval needs it. */
export interface Harness {
  name: string
  /** What the host puts before the name of each of the eval's tools. */
  toolPrefix: string
  /** The host, with the tools that are served at that address. */
  create(toolsUrl?: string): Promise<Host>
}

export const MCP_PREFIX = 'mcp__task__'

export function overMcp(url?: string): { mcpServers?: Record<string, { url: string }> } {
  return url === undefined ? {} : { mcpServers: { task: { url } } }
}

export function overPlugin(bridge: 'dsh' | 'opencode' | 'pi', url?: string): Pick<HostOptions, 'plugins' | 'env'> {
  return url === undefined
    ? {}
    : { plugins: [ownFile(`./bridge/${bridge}`, import.meta.url)], env: { TROUPE_TOOLS_URL: url } }
}
