import { existsSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { readManifest } from '../../base/manifest.ts'
import { aBoolean, arrayOf, aString, checkOptions, type Rule } from '../../base/options.ts'
import { isUrl } from '../../base/url.ts'
import { isRecord } from '../../base/values.ts'
import type { AgentContext } from '../../core/host.ts'
import { MCP_RULES, type McpOptions } from './mcp/options.ts'
import type { InstallOptions } from './packages/source.ts'
import { type Declared, readPlugin, readSkills } from './parts/declared.ts'
import type { Layout } from './parts/layout.ts'
import { FOLDERS } from './parts/skills.ts'
import { HOST_RULES, type HostOptions, TUI_RULES, type TuiOptions } from './plugins.ts'

/** An entry of a `hooks.json`. */
export interface HookGroup {
  matcher?: string
  hooks: readonly { type: string; command?: string; [field: string]: unknown }[]
}

export interface InstallEntry extends Pick<InstallOptions, 'online' | 'sshToHttps'> {
  path: string | URL
  /** The one plugin to install from the marketplace at `path`. Default: all that lie in it. */
  plugin?: string
}

/** The options that Codex and Claude Code share. */
export interface ExtensionOptions extends Omit<HostOptions, 'plugins'>, McpOptions, TuiOptions {
  /** The plugins under test: folders, marketplaces or git URLs. A relative path starts beside the test file. */
  plugins?: readonly (string | URL | InstallEntry)[]
  /** Hooks by event, such as `PreToolUse`. */
  hooks?: Readonly<Record<string, readonly HookGroup[]>>
}

const isGroup = (group: unknown): boolean =>
  isRecord(group) && Array.isArray(group.hooks) && group.hooks.every((hook) => typeof hook?.type === 'string')

const RULES: Record<keyof ExtensionOptions, Rule> = {
  ...HOST_RULES,
  ...TUI_RULES,
  plugins: arrayOf(
    'folder paths, git URLs or { path, plugin }',
    (item) => FOLDERS[1]([item]) || (isRecord(item) && FOLDERS[1]([item.path]) && !('config' in item)),
  ),
  ...MCP_RULES,
  hooks: [
    "an object such as { Stop: [{ hooks: [{ type: 'command', command }] }] }",
    (value) => isRecord(value) && Object.values(value).every((list) => Array.isArray(list) && list.every(isGroup)),
  ],
}

export function checkExtensionOptions(where: string, options: ExtensionOptions, own: Record<string, Rule>): void {
  checkOptions(where, options, { ...RULES, ...own })
  for (const entry of options.plugins ?? []) {
    if (typeof entry === 'string' || isUrl(entry)) continue
    const rules = { path: ['a path', () => true] as Rule, plugin: aString, online: aBoolean, sshToHttps: aBoolean }
    checkOptions(`${where}, plugin ${entry.path}`, entry, rules)
  }
}

export type PluginFolder = Declared & { name: string }

/** Finds each plugin, and reads what it declares. */
export function findPlugins(
  context: AgentContext,
  plugins: ExtensionOptions['plugins'] = [],
  layout: Layout,
): PluginFolder[] {
  const found = plugins.map((entry) =>
    checkPlugin(readPlugin(context.resolve(String(entry), 'plugin'), layout), layout),
  )
  const twin = found.find(({ name }, index) => found.findIndex((other) => other.name === name) !== index)
  if (twin) throw new Error(`Two plugins are named '${twin.name}'. Leave one out, or rename it in its manifest.`)
  return found
}

function checkPlugin(plugin: PluginFolder, { manifests, needsNoManifest, otherFiles = [] }: Layout): PluginFolder {
  const { path, manifest, parts, faults } = plugin
  const named = manifest && readManifest(dirname(manifest), basename(manifest)).name
  if (manifest && (typeof named !== 'string' || named === '')) throw new Error(`${manifest} needs a "name".`)
  const hasContent = parts.length + faults.length > 0 || otherFiles.some((name) => existsSync(join(path, name)))
  if (manifest || (needsNoManifest && hasContent)) return plugin
  const fix = readSkills(path).parts.length > 0 ? ', or give its skills as `skills`' : ''
  throw new Error(`${path} is no plugin for this host. Name a folder that has ${manifests[0]}${fix}.`)
}

/** The text of a message or a tool result: a string, or blocks of which some have text. */
export function contentText(content: string | readonly { text?: string }[] = ''): string {
  return typeof content === 'string' ? content : content.flatMap(({ text }) => text ?? []).join('\n')
}
