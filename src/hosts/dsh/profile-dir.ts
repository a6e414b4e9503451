import { rm, symlink } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { readManifest } from '../../base/manifest.ts'
import { ownFile } from '../../base/own-file.ts'
import { preloadArg } from '../../base/preload-arg.ts'
import type { LaunchContext } from '../../core/host.ts'
import { writeFiles } from '../../sandbox/files.ts'
import type { McpLink } from '../kit/mcp/index.ts'
import { entryModule, type HostOptions, resolvePlugins } from '../kit/plugins.ts'
import type { Installed } from './install.ts'
import { dshHome } from './log.ts'
import { buildOverlay, type OverlayRow } from './overlay.ts'
import type { Mode, Profile } from './profiles.ts'
import { realModelRows } from './real-model.ts'

export type ProfileOptions = HostOptions & { profile?: Profile; mode?: Mode; overlay?: readonly OverlayRow[] }

const APPS: Record<Mode, string> = { headless: '@deepseek-ai/dsh-headless', web: '@deepseek-ai/dsh-web-app' }

/**
 * Writes a profile for one process, and resolves with the arguments that name it. Every run of dsh rewrites its
 * profile's cordis.yml, so another dsh that shared the profile could read half a file and exit.
 */
export async function writeProfile(
  context: LaunchContext & { mcp?: McpLink },
  bin: string,
  options: ProfileOptions,
  run: string | number = context.phase,
): Promise<{ args: string[]; dir: string; hasInstalled: boolean; nodeArgs: string[] }> {
  const plugins = resolvePlugins(context, options.plugins)
  const files = plugins.flatMap(({ path, config, source }) => (source ? [] : { file: entryModule(path), config }))
  const sources = plugins.flatMap(({ source }) => source ?? [])
  const installed =
    sources.length > 0
      ? await (await import('./install.ts')).installPackages(context, bin, sources, options)
      : undefined
  if (installed) checkLoaded(installed, options.overlay)
  if (installed && options.mode === 'web') checkBrowserHalves(installed)

  const name = `troupe-${context.name}-${run}`
  const dir = join(dshHome(context.home), 'profiles', name)
  const bundles = ['@deepseek-ai/dsh-base', APPS[options.mode ?? 'headless'], ...(installed?.bundles ?? [])]
  const { dependencies } = installed ?? {}
  const overlay = [...realModelRows(context), ...(options.overlay ?? [])]
  await writeFiles(dir, {
    'package.json': JSON.stringify({ name, private: true, dependencies, dsh: { profile: { bundles } } }),
    'overlay.json': JSON.stringify(
      buildOverlay(context.home, files, { ...options, overlay }, context.mcp?.servers),
      undefined,
      2,
    ),
  })
  if (installed) {
    // A prebooted process that died may have left this link behind.
    await rm(join(dir, 'node_modules'), { force: true })
    await symlink(installed.modules, join(dir, 'node_modules'), 'junction')
  }
  const hasTypeScript = files.some(({ file }) => /\.[cm]?ts$/.test(file))
  const nodeArgs = hasTypeScript ? [preloadArg(ownFile('typescript', import.meta.url))] : []
  return {
    args: ['--profile', name, '--patch', join(dir, 'overlay.json')],
    dir,
    hasInstalled: installed !== undefined,
    nodeArgs,
  }
}

// dsh only warns about a package that it will not load, and the test would go on without its plugin.
function checkLoaded({ dependencies, bundles }: Installed, overlay: readonly OverlayRow[] = []): void {
  const inserted = overlay.flatMap((row) => ('insert' in row ? row.insert : []))
  const isInserted = (name: string): boolean => inserted.some((row) => `${row.name}/`.startsWith(`${name}/`))
  const notLoaded = Object.keys(dependencies).find((name) => !bundles.includes(name) && !isInserted(name))
  if (notLoaded === undefined) return
  throw new Error(
    `dsh installed ${notLoaded}, but will not load it: its package.json has no "dsh": { "bundle": { "patch": ... } }.\n` +
      `Add that, or load it as its users would have to: overlay: [{ insert: [{ id, name: '${notLoaded}' }] }].`,
  )
}

// dsh skips a package whose manifest it cannot resolve, and the page would come up without the panel.
function checkBrowserHalves({ modules, dependencies }: Installed): void {
  for (const name of Object.keys(dependencies)) {
    const { dsh } = readManifest(join(modules, name))
    try {
      if (dsh?.client) createRequire(modules).resolve(`${name}/package.json`)
    } catch (cause) {
      throw new Error(
        `dsh will not serve the browser half of ${name}: the package does not export its package.json.\n` +
          'Add "./package.json": "./package.json" to its "exports".',
        { cause },
      )
    }
  }
}
