// A host tells a hook nothing of where it was declared, so this finds a command again in the files that could have it.
import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { basename, join, resolve } from 'node:path'
import { couldExpandTo } from '../../../base/expansion.ts'
import { isRecord } from '../../../base/values.ts'
import type { HookGroup } from '../extensions.ts'

/** A file or an option that may declare hooks. */
export interface HookSource {
  /** How an error names it. Without `hooks`, this is the path of the JSON file that has them. */
  file: string
  hooks?: unknown
  plugin?: string
  /** The folder that the host puts in place of a variable in this plugin's commands. */
  root?: string
}

export interface Declaration extends Pick<HookSource, 'file' | 'plugin'> {
  /** The entry with the `command`. */
  hook?: HookGroup['hooks'][number]
}

/** The sources of a plugin. `manifests` are the paths from its folder at which its host looks for one. */
export function pluginSources(folder: string, manifests: readonly string[], root = folder): HookSource[] {
  const manifest = manifests.map((each) => join(folder, each)).find((file) => existsSync(file))
  const { name, hooks = [] } = readJson(manifest)
  const own = { plugin: typeof name === 'string' ? name : basename(folder), root }
  return [hooks, 'hooks/hooks.json']
    .flat()
    .map((each) =>
      typeof each === 'string'
        ? { ...own, file: resolve(folder, each) }
        : { ...own, file: manifest as string, hooks: each },
    )
}

export function findDeclaration(
  sources: readonly HookSource[],
  event: string,
  command: string,
): Declaration | undefined {
  const found = sources.flatMap((source) =>
    hooksOf(source, event)
      .filter((hook) => typeof hook?.command === 'string' && couldExpandTo(hook.command, command))
      .map((hook) => ({ ...source, hook })),
  )
  // Two plugins may declare the same command, such as `node ${extensionPath}/hook.js`.
  const best =
    found.find(({ hook }) => hook.command === command) ??
    found.find(({ root }) => root && command.includes(`${root}/`)) ??
    found[0]
  return best && { file: best.file, plugin: best.plugin, hook: best.hook }
}

export function declaresHook(sources: readonly HookSource[], event: string): boolean {
  return sources.some((source) => hooksOf(source, event).length > 0)
}

function hooksOf({ file, hooks = readJson(file) }: HookSource, event: string): HookGroup['hooks'] {
  const byEvent = isRecord(hooks) && isRecord(hooks.hooks) ? hooks.hooks : hooks
  const groups = isRecord(byEvent) ? byEvent[event] : undefined
  return Array.isArray(groups) ? groups.flatMap((group) => group?.hooks ?? []) : []
}

function readJson(file: string | undefined): Record<string, unknown> {
  // Not imported, since a test file without hooks would load it too.
  const { parse } = createRequire(import.meta.url)('jsonc-parser') as typeof import('jsonc-parser')
  try {
    const value = parse(readFileSync(file as string, 'utf8').trim())
    return isRecord(value) ? value : {}
  } catch {
    return {}
  }
}
