import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { AgentContext, LaunchContext } from '../../core/host.ts'
import type { PluginFolder } from '../kit/extensions.ts'
import type { AppServer } from './server.ts'

export interface HookList {
  data: { hooks: { key: string; currentHash: string }[]; warnings: string[]; errors: { message: string }[] }[]
}

/** Codex only installs from a marketplace, so this makes a local one. It runs its own copy of each plugin. */
export async function installPlugins(
  server: AppServer,
  { dir, signal }: LaunchContext,
  plugins: PluginFolder[],
): Promise<void> {
  if (plugins.length === 0) return
  const root = join(dir, 'marketplace')
  const marketplacePath = join(root, '.agents', 'plugins', 'marketplace.json')
  // All in one go, since the home may be removed at any time after the process has ended.
  signal.throwIfAborted()
  rmSync(root, { recursive: true, force: true })
  mkdirSync(dirname(marketplacePath), { recursive: true })
  const entries = plugins.map(({ name }, index) => ({ name, source: { source: 'local', path: `./${index}` } }))
  writeFileSync(marketplacePath, JSON.stringify({ name: 'troupe', plugins: entries }))
  for (const [index, { path }] of plugins.entries()) symlinkSync(path, join(root, String(index)), 'junction')
  for (const { name } of plugins) await server.call('plugin/install', { marketplacePath, pluginName: name })
}

/** Codex passes over a hook that its user has not approved. This approves them in the scratch config, and says if there are any. */
export async function trustHooks(server: AppServer, { cwd }: AgentContext): Promise<boolean> {
  const value = trustOf(await server.call<HookList>('hooks/list', { cwds: [cwd] }))
  if (Object.keys(value).length === 0) return false
  await server.call('config/value/write', { keyPath: 'hooks.state', mergeStrategy: 'upsert', value })
  return true
}

/** The `hooks.state` table that approves these hooks. Throws if one did not load. */
export function trustOf({ data }: HookList): object {
  const errors = data.flatMap(({ errors, warnings }) => [
    ...errors.map(({ message }) => message),
    ...warnings.filter((warning) => /^(failed|skipping|invalid)/i.test(warning)),
  ])
  if (errors.length > 0)
    throw new Error(`Codex could not load a hook. Correct it, or leave it out.\n${errors.join('\n')}`)
  const trusted = data.flatMap(({ hooks }) => hooks.map(({ key, currentHash }) => [key, { trusted_hash: currentHash }]))
  return Object.fromEntries(trusted)
}
