import { join } from 'node:path'
import type { AgentContext } from '../../core/host.ts'
import { type DeclaredServer, pluginServers, serversIn } from '../kit/mcp/declared.ts'
import type { WithMcp } from '../kit/mcp/index.ts'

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
