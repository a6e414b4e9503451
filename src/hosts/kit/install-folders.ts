// For the hosts whose plugins are folders. The host's own command installs into a scratch config folder, and the agent
// then loads the copy that it made, so that no other agent gets the plugin.
import { existsSync, globSync } from 'node:fs'
import { basename, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { isUrl, pathText } from '../../base/url.ts'
import type { Env } from '../../sandbox/env.ts'
import { writeFiles } from '../../sandbox/files.ts'
import { runInHome } from '../../sandbox/run.ts'
import type { ExtensionOptions } from './extensions.ts'
import { installerEnv, rewriteGitUrl } from './packages/env.ts'
import { type InstallContext, installFailure, installOnce } from './packages/installer.ts'
import { type PackageSource, toPackageSource } from './packages/source.ts'
import { readPlugin } from './parts/declared.ts'
import type { Layout } from './parts/layout.ts'
import { type Marketplace, type MarketplaceEntry, readMarketplace } from './parts/marketplace.ts'

// No host takes a `file:` URL. git turns this name into the path of our clone before it connects to anything.
const REPOSITORY = 'https://local.invalid/troupe/plugin.git'

export interface Install {
  /** What the host's command takes: the URL of a git repository, or a folder. */
  source: string
  /** Where the files of that source are. */
  folder: string
  /** The marketplace in it, with only the plugins that are wanted. */
  marketplace?: Marketplace
  /** An empty folder for the host's config. */
  dir: string
  /** Runs a command in the installer's environment, and rejects if it fails. */
  run(commandLine: readonly string[], env: Env): Promise<string>
}

export interface Installer {
  layout: Layout
  /** Whether the host has to install a folder with that manifest, and cannot load it in place. */
  converts?(manifest: string): boolean
  install(install: Install): Promise<void>
  /** A pattern for the folders of the installed plugins, from `dir`. */
  installed: string
}

/** Resolves with the options, with the folder of each installed plugin in place of its entry. */
export async function installFolders<Options extends ExtensionOptions>(
  context: InstallContext,
  options: Options,
  installer: Installer,
): Promise<Options> {
  const plugins: string[] = []
  for (const [index, entry] of (options.plugins ?? []).entries()) {
    const { path, plugin, ...rest } = typeof entry === 'string' || isUrl(entry) ? { path: entry } : entry
    const source = toPackageSource(context, pathText(path), rest) ?? {
      ...rest,
      kind: 'link',
      location: context.resolve(pathText(path), 'plugin'),
    }
    if (source.kind === 'tarball')
      throw new Error(`This host installs no tarball. Unpack ${path}, and name the folder.`)
    if (source.kind === 'link' && plugin === undefined && loadsInPlace(source.location, installer)) {
      plugins.push(source.location)
      continue
    }
    const dir = join(context.dir, 'packages', String(index))
    await installOnce(dir, () => install(context, options, installer, { source, plugin, dir }))
    const found = globSync(installer.installed, { cwd: join(dir, 'host') }).sort()
    if (found.length === 0) throw new Error(`The host reported an install of ${source.location}, but left no plugin.`)
    plugins.push(...found.map((each) => join(dir, 'host', each)))
  }
  return options.plugins ? { ...options, plugins } : options
}

function loadsInPlace(folder: string, { layout, converts }: Installer): boolean {
  const manifest = layout.manifests.find((name) => existsSync(join(folder, name)))
  return manifest === undefined ? readMarketplace(folder, layout) === undefined : !converts?.(manifest)
}

async function install(
  context: InstallContext,
  options: ExtensionOptions,
  installer: Installer,
  { source, plugin, dir }: { source: PackageSource; plugin?: string; dir: string },
): Promise<void> {
  const isGit = source.kind === 'git'
  const folder = isGit ? join(dir, 'clone') : source.location
  let { online } = source
  async function run([command = '', ...args]: readonly string[], env: Env = {}): Promise<string> {
    const common = rewriteGitUrl(installerEnv({ ...source, online }, context.proxyUrl, options.env), REPOSITORY, folder)
    const where = { ...context, cwd: dir, online, env: { ...common, ...env } }
    const { failed, output, stdout } = await runInHome(command, args, where)
    const shown = command === process.execPath ? args : [command, ...args]
    if (failed) throw installFailure([basename(shown[0] ?? ''), ...shown.slice(1, 3)].join(' '), source, output)
    return stdout
  }
  if (isGit) {
    const [url = '', ref] = source.location
      .replace(/^git\+/, '')
      .replace(/^github:/, 'https://github.com/')
      .split('#')
    const from = url.startsWith('file:') ? context.resolve(fileURLToPath(url), 'git repository') : url
    await run(['git', 'clone', '--quiet', '--no-local', '--', from, folder])
    if (ref) await run(['git', '-C', folder, 'checkout', '--quiet', ref, '--'])
    if (ref) await run(['git', '-C', folder, 'checkout', '--quiet', '-B', 'under-test'])
  }
  const marketplace = choose(readMarketplace(folder, installer.layout), plugin, source)
  // After the clone, only a plugin that lies in another repository needs the network.
  online &&= marketplace?.plugins.some(({ path }) => path === undefined)
  await writeFiles(join(dir, 'host'), { '.keep': '' })
  await installer.install({ source: isGit ? REPOSITORY : folder, folder, marketplace, dir: join(dir, 'host'), run })
}

function choose(marketplace: Marketplace | undefined, plugin: string | undefined, { location }: PackageSource) {
  if (marketplace === undefined && plugin === undefined) return undefined
  if (marketplace === undefined)
    throw new Error(`${location} has no marketplace that this host takes, so leave \`plugin: '${plugin}'\` out.`)
  // Those of other repositories need the network, and so are only installed by name.
  const isWanted = ({ name, path }: MarketplaceEntry): boolean => (plugin ? name === plugin : Boolean(path))
  const faults = marketplace.faults.filter(
    ({ text }) => !plugin || marketplace.plugins.length === 0 || text.includes(`'${plugin}'`),
  )
  if (faults.length > 0)
    throw new Error([`${marketplace.file} is faulty.`, ...faults.map(({ text }) => text)].join('\n'))
  const plugins = marketplace.plugins.filter(isWanted)
  if (plugins.length > 0) return { ...marketplace, plugins }
  const names = marketplace.plugins.map(({ name }) => name).join(', ') || 'none'
  throw new Error(`Name one of the plugins of ${marketplace.file}, as { path, plugin }. It has: ${names}.`)
}

/** For a host that only installs from a marketplace. A repository that has none is listed in a new one. */
export async function ensureMarketplace(
  { source, folder, marketplace, dir }: Install,
  layout: Layout,
): Promise<{ source: string; plugins: (MarketplaceEntry & { id: string })[] }> {
  if (marketplace)
    return { source, plugins: marketplace.plugins.map((each) => ({ ...each, id: `${each.name}@${marketplace.name}` })) }
  const { name } = readPlugin(folder, layout)
  const listing = {
    name: 'troupe',
    owner: { name: 'troupe' },
    plugins: [{ name, source: { source: 'url', url: source } }],
  }
  await writeFiles(join(dir, 'listing'), { [layout.marketplaces?.[0] as string]: JSON.stringify(listing) })
  return { source: join(dir, 'listing'), plugins: [{ id: `${name}@troupe`, name, fields: { name } }] }
}
