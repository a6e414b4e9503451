import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { readManifest } from '../../base/manifest.ts'
import { runInHome } from '../../sandbox/run.ts'
import { installerEnv, rewriteGitUrl } from '../kit/packages/env.ts'
import { findFolderWith, installedDependency } from '../kit/packages/find.ts'
import { type InstallContext, installFailure, installOnce } from '../kit/packages/installer.ts'
import type { PackageSource } from '../kit/packages/source.ts'
import { readTarball } from '../kit/packages/tarball.ts'
import { type HostOptions, resolvePlugins } from '../kit/plugins.ts'

// pi takes no `file:` URL. git turns this name back into one before it connects to anything.
const LOCAL_REPOSITORY = 'https://local.invalid/troupe/plugin'

/** Resolves with the file or folder of each extension. `pi install` only notes a linked folder down, so it is not run. */
export async function installExtensions(context: InstallContext, bin: string, options: HostOptions): Promise<string[]> {
  const paths: string[] = []
  for (const [index, { path, source }] of resolvePlugins(context, options.plugins).entries()) {
    if (!source || source.kind === 'link') {
      checkExtensions(source?.location ?? path, path)
      paths.push(source?.location ?? path)
      continue
    }
    // If it were installed in pi's usual folder, every agent of the troupe would load the package.
    const dir = join(context.dir, 'packages', String(index))
    await installOnce(dir, () => install(context, bin, source, dir, options))
    const folder =
      source.kind === 'git' ? findFolderWith(join(dir, 'git'), '.git') : installedDependency(join(dir, 'npm'))
    checkExtensions(folder, path)
    paths.push(folder)
  }
  return paths
}

// pi silently skips an extension that is missing, and the test would go on without its plugin.
function checkExtensions(folder: string, plugin: string): void {
  const named: unknown = readManifest(folder).pi?.extensions
  const isPattern = (path: string): boolean => /^[!+-]|[*?]/.test(path)
  const missing = Array.isArray(named) && named.find((path) => !isPattern(path) && !existsSync(join(folder, path)))
  if (!missing) return
  throw new Error(
    `pi.extensions of ${plugin} names ${missing}, which the package lacks.\n` +
      'Build it, and cover it with "files" in package.json or commit it.',
  )
}

async function install(
  context: InstallContext,
  bin: string,
  source: PackageSource,
  dir: string,
  options: HostOptions,
): Promise<void> {
  let env = installerEnv(source, context.proxyUrl, options.env)
  let spec: string
  if (source.kind === 'tarball')
    spec = `npm:${(await readTarball(source.location)).manifest.name}@file:${source.location}`
  else {
    const [url = '', ref] = source.location
      .replace(/^git\+/, '')
      .replace(/^github:/, 'https://github.com/')
      .split('#')
    const isLocal = url.startsWith('file:')
    if (isLocal) env = rewriteGitUrl(env, LOCAL_REPOSITORY, url)
    spec = `${isLocal ? LOCAL_REPOSITORY : url}${ref ? `@${ref}` : ''}`
  }
  const { failed, output } = await runInHome(process.execPath, [bin, 'install', spec], {
    ...context,
    online: source.online,
    env: { ...env, PI_CODING_AGENT_DIR: dir },
  })
  if (failed) throw installFailure('pi install', source, output)
}
