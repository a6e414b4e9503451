import { relayedUrl, withRelay } from '../../kit/mcp/inside.ts'
import type { Json } from '../native.ts'

/** Changes each server among these, which are by name as opencode's config has them. */
export function relayServers(servers: Iterable<[string, Json]>): void {
  for (const [name, server] of servers) {
    if (Array.isArray(server?.command)) server.command = withRelay(server.command, name)
    else if (typeof server?.url === 'string') server.url = relayedUrl(server.url, name)
  }
}
