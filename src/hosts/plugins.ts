import { existsSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { Env } from '../sandbox/env.ts'
import type { AgentContext } from './host.ts'
import { anEnv, arrayOf, aString, isObject, type Rule } from './options.ts'

/** A path or file URL, alone or with the config that the host hands to the plugin. */
export type PluginEntry = string | URL | { path: string | URL; config?: unknown }

/** The options of every host. */
export interface HostOptions {
  /** The plugins under test. A relative path starts beside the test file, or else in the working directory. */
  plugins?: readonly PluginEntry[]
  /** The host's executable, in place of the installed one. */
  bin?: string
  /** Variables for every agent of this host. */
  env?: Env
}

const isPath = (value: unknown): value is string | URL =>
  (typeof value === 'string' && value !== '') || value instanceof URL

export const HOST_RULES: Record<keyof HostOptions, Rule> = {
  plugins: arrayOf('paths or { path, config }', (item) => isPath(item) || (isObject(item) && isPath(item.path))),
  bin: aString,
  env: anEnv,
}

export function resolvePlugins(
  context: AgentContext,
  entries: readonly PluginEntry[] = [],
): { path: string; config?: unknown }[] {
  return entries.map((entry) => {
    const { path, config } = isPath(entry) ? { path: entry, config: undefined } : entry
    return { path: context.resolve(String(path), 'plugin'), config }
  })
}

/** The module that a plugin path stands for: the file itself, or a package folder's main one. */
export function entryModule(path: string): string {
  if (!statSync(path).isDirectory()) return path
  const manifest = join(path, 'package.json')
  const { exports, main } = existsSync(manifest)
    ? JSON.parse(readFileSync(manifest, 'utf8').trim())
    : { exports: undefined, main: undefined }
  const file = join(path, exported(exports) ?? main ?? 'index.js')
  if (existsSync(file)) return file
  throw new Error(`The plugin folder ${path} has no entry module: ${file} is missing. Build it, or name the file.`)
}

function exported(target: unknown): string | undefined {
  if (!isObject(target)) return typeof target === 'string' ? target : undefined
  return exported(target['.'] ?? target.node ?? target.import ?? target.default)
}
