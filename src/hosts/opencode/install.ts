import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { exportedFile, readManifest } from '../../base/manifest.ts'
import type { Env } from '../../sandbox/env.ts'
import { runInHome } from '../../sandbox/run.ts'
import { installerEnv } from '../kit/packages/env.ts'
import { installedDependency } from '../kit/packages/find.ts'
import { type InstallContext, installFailure, installOnce } from '../kit/packages/installer.ts'
import type { PackageSource } from '../kit/packages/source.ts'
import { readTarball } from '../kit/packages/tarball.ts'
import { entryModule, type HostOptions, resolvePlugins } from '../kit/plugins.ts'
import { locateOpencode, type Version } from './program.ts'

const COMMANDS: Record<Version, string[]> = { 1: ['plugin', '--global'], 2: ['plugin', 'add'] }

/** Resolves with the module of each plugin. `homeEnv` points opencode at a folder. */
export async function installPlugins(
  context: InstallContext,
  version: Version,
  options: HostOptions,
  homeEnv: (dir: string) => Env,
): Promise<{ path: string; file: string; config?: unknown }[]> {
  async function install(source: PackageSource, dir: string): Promise<string> {
    if (source.kind === 'link') return source.location
    if (source.kind === 'tarball' && version === 2) {
      throw new Error(
        `opencode v2 installs no tarball, so it cannot take ${source.location}.\n` +
          "Use a git URL, such as that of gitRepository() from 'agent-troupe/packaging', or a link: entry.",
      )
    }
    await installOnce(dir, async () => {
      const { kind, location } = source
      const spec = kind === 'git' ? location : `${(await readTarball(location)).manifest.name}@file:${location}`
      // The install gets folders of its own. opencode would otherwise load the plugin a second time, beside our loader.
      const env = { ...homeEnv(dir), ...installerEnv(source, context.proxyUrl, options.env) }
      const bin = locateOpencode(version, options).path
      const { failed, output } = await runInHome(bin, [...COMMANDS[version], spec], {
        ...context,
        env,
        online: source.online,
      })
      if (failed) throw installFailure(`opencode ${COMMANDS[version].join(' ')}`, source, output)
    })
    return installedDependency(join(dir, 'cache'))
  }

  const plugins = []
  for (const [index, { path, config, source }] of resolvePlugins(context, options.plugins).entries()) {
    const folder = source && (await install(source, join(context.dir, 'packages', String(index))))
    plugins.push({ path, config, file: folder ? serverModule(folder) : entryModule(path) })
  }
  return plugins
}

/** Of a package, opencode loads the `./server` export if there is one. */
function serverModule(folder: string): string {
  const manifest = readManifest(folder)
  // It has to be named: a pattern such as `./*` would match too, with a file that may not exist.
  const target = manifest.exports?.['./server'] && exportedFile(manifest, './server')
  if (!target) return entryModule(folder)
  if (existsSync(join(folder, target))) return join(folder, target)
  throw new Error(`exports["./server"] of the plugin in ${folder} names ${target}, which is missing.`)
}
