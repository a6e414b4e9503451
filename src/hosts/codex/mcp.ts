import { globSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { writeAtomically } from '../../base/files.ts'
import type { AgentContext, HostProcess } from '../../core/host.ts'
import { AGENT_MARKER, HOME_MARKER } from '../../process/reaper.ts'
import { RELAY_FLAG, relayFlag } from '../../process/relayed.ts'
import { sendSignal } from '../../process/signal.ts'
import { proxyEnv } from '../../sandbox/env.ts'
import { isInside } from '../../sandbox/files.ts'
import { type DeclaredServer, pluginServers } from '../kit/mcp/declared.ts'
import type { McpLink, WithMcp } from '../kit/mcp/index.ts'

export function serversOfPlugin(folder: string): DeclaredServer[] {
  return pluginServers(folder, ['.codex-plugin/plugin.json', '.claude-plugin/plugin.json'])
}

/** Codex runs its own copy of each plugin. This puts a relay before each server there. */
export function relayInstalledServers(context: WithMcp<AgentContext>, codexHome: string): void {
  const cache = join(codexHome, 'plugins', 'cache')
  const servers = globSync('*/*/*/', { cwd: cache }).flatMap((folder) => serversOfPlugin(join(cache, folder)))
  for (const server of servers) {
    const { name, entry, source } = server
    // A link in a plugin can lead to a file of the user's.
    if (!source || !isInside(realpathSync(cache), realpathSync(source.file))) continue
    const relayed =
      typeof entry.command === 'string'
        ? withRelay(context, name, entry)
        : context.mcp.gateway.relayUrls([server])[0]?.entry
    if (!relayed) continue
    Object.assign(entry, relayed)
    writeAtomically(source.file, JSON.stringify(source.content))
  }
}

/** The fields that change in the entry of a stdio server. */
export function withRelay(context: WithMcp<AgentContext>, name: string, entry: DeclaredServer['entry']): object {
  const words = [entry.command, entry.args ?? []].flat()
  // A plugin's copy may have the relay of an earlier launch.
  const own = words.slice(words.findIndex((word) => String(word).startsWith(RELAY_FLAG)) + 1)
  const [command, ...args] = context.mcp.prefix().with(-1, relayFlag(name))
  return {
    command,
    args: [...args, ...own],
    env_vars: [...new Set([entry.env_vars ?? [], serverVariables(context)].flat())],
  }
}

/** Codex hands an MCP server only the variables that its entry names. */
export function serverVariables({ proxyUrl, isIntercepted }: AgentContext): string[] {
  return [
    HOME_MARKER,
    AGENT_MARKER,
    'TMUX_TMPDIR',
    'SCREENDIR',
    ...Object.keys(proxyEnv(proxyUrl)),
    ...(isIntercepted ? ['NODE_OPTIONS'] : []),
  ]
}

/**
 * Codex sends its servers SIGTERM, and then always waits 2 s before it runs its last hooks. After a server that has ended
 * already, it waits 0.5 s. During a turn, Codex has to come first, or its model would hear of a failed call.
 */
export async function stopCodex(
  { pid, closeStdin }: Pick<HostProcess, 'pid' | 'closeStdin'>,
  mcp: McpLink,
  { isIdle, hasHooks, isTestOver }: Record<'isIdle' | 'hasHooks' | 'isTestOver', boolean>,
): Promise<void> {
  if (!isIdle || !mcp.hasServers) return closeStdin()
  // No code of the user's is left to run or to look, so that wait would be for nothing.
  const canSkipWait = isTestOver && !hasHooks
  await mcp.stopServers(canSkipWait ? 'exited' : 'seen').catch(() => {})
  if (canSkipWait) sendSignal(pid, 'SIGKILL')
  else closeStdin()
}
