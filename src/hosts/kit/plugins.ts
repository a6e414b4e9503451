import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { exportedFile, readManifest } from '../../base/manifest.ts'
import { aBoolean, anEnv, arrayOf, aString, checkOptions, type Rule } from '../../base/options.ts'
import { isUrl, pathText } from '../../base/url.ts'
import { isRecord } from '../../base/values.ts'
import type { AgentContext } from '../../core/host.ts'
import type { Env } from '../../sandbox/env.ts'
import { A_RELEASE, isRelease } from '../install/release.ts'
import { type InstallOptions, installKindOf, type PackageSource, toPackageSource } from './packages/source.ts'
import { FOLDERS, type SkillOptions } from './parts/skills.ts'

/**
 * A file or folder to load in place, or a tarball, a `link:` or a git URL to install. It stands alone, or with the
 * config that the host hands to the plugin and the options of the install.
 */
export type PluginEntry = string | URL | ({ path: string | URL; config?: unknown } & InstallOptions)

export interface Plugin {
  /** The file or folder. For one that is yet to be installed, what the user wrote. */
  path: string
  config?: unknown
  /** Set if it is to be installed. */
  source?: PackageSource
}

/** The options of every host. */
export interface HostOptions extends SkillOptions {
  /** The plugins under test. A relative path starts beside the test file, or else in the working directory. */
  plugins?: readonly PluginEntry[]
  /** The host's executable, in place of the installed one. */
  bin?: string
  /** A version, or a tag such as `'latest'`, in place of the pinned one. `troupe install <host>@<release>` installs it. */
  release?: string
  /** Variables for every agent of this host. */
  env?: Env
}

/** The options of each host that has a terminal UI. */
export interface TuiOptions {
  /** For a worker in a terminal: leaves the dialogs of a first run in place, such as that about trusting a folder. */
  firstRun?: boolean
}

export const TUI_RULES: Record<keyof TuiOptions, Rule> = { firstRun: aBoolean }

const isPath = (value: unknown): value is string | URL => (typeof value === 'string' && value !== '') || isUrl(value)

export const HOST_RULES: Record<keyof HostOptions, Rule> = {
  plugins: arrayOf('paths or { path, config }', (item) => isPath(item) || (isRecord(item) && isPath(item.path))),
  skills: FOLDERS,
  bin: aString,
  release: [A_RELEASE, isRelease],
  env: anEnv,
}

/** Checks the options of each entry. `more` has a host's rules for the entries that it installs. */
export function checkPlugins(where: string, entries: readonly PluginEntry[] = [], more?: Record<string, Rule>): void {
  for (const entry of entries) {
    if (isPath(entry)) continue
    const kind = installKindOf(pathText(entry.path))
    checkOptions(`${where}, plugin ${entry.path}`, entry, {
      path: ['a path', isPath],
      config: ['anything', () => true],
      ...(kind && { online: aBoolean, sshToHttps: aBoolean, ...more }),
    })
  }
}

export function resolvePlugins(context: AgentContext, entries: readonly PluginEntry[] = []): Plugin[] {
  return entries.map((entry) => {
    const { path, config, ...options } = isPath(entry) ? { path: entry, config: undefined } : entry
    const source = toPackageSource(context, pathText(path), options)
    return { path: source ? pathText(path) : context.resolve(pathText(path), 'plugin'), config, source }
  })
}

/** The module that a plugin path stands for: the file itself, or a package folder's main one. */
export function entryModule(path: string): string {
  if (!statSync(path).isDirectory()) return path
  const manifest = readManifest(path)
  const file = join(path, exportedFile(manifest, '.') ?? manifest.main ?? 'index.js')
  if (existsSync(file)) return file
  throw new Error(`The plugin folder ${path} has no entry module: ${file} is missing. Build it, or name the file.`)
}
