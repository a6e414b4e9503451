import { randomUUID } from 'node:crypto'
import { cp, mkdir, rename } from 'node:fs/promises'
import { join } from 'node:path'
import type { WorkerContext } from '../../core/host.ts'
import { isInside } from '../../sandbox/files.ts'
import type { PluginFolder } from '../kit/extensions.ts'
import type { WithMcp } from '../kit/mcp/index.ts'
import { relayInstalledServers } from './mcp.ts'

/**
 * A worker runs no app-server that could install its plugins, so this makes the copies that an install would make. Each
 * launch has a marketplace of its own, since launches share a home. Resolves with the `plugins` table of the config.
 */
export async function copyPlugins(
  context: WithMcp<WorkerContext>,
  codexHome: string,
  plugins: readonly PluginFolder[],
): Promise<object | undefined> {
  if (plugins.length === 0) return undefined
  if (!isInside(context.home, codexHome))
    throw new Error(
      `Its CODEX_HOME, ${codexHome}, is outside the scratch home, so \`plugins\` cannot be installed there.`,
    )
  const marketplace = `troupe-${randomUUID().slice(0, 8)}`
  const cache = join('plugins', 'cache')
  const [made, installed] = [join(context.launchDir, cache, marketplace), join(codexHome, cache, marketplace)]
  for (const { name, path } of plugins) await cp(path, join(made, name, 'local'), { recursive: true })
  relayInstalledServers(context, context.launchDir)
  await mkdir(join(codexHome, cache), { recursive: true })
  await rename(made, installed)
  return Object.fromEntries(plugins.map(({ name }) => [`${name}@${marketplace}`, { enabled: true }]))
}
