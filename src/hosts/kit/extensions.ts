import { existsSync } from 'node:fs'
import { basename, dirname, join, posix } from 'node:path'
import { readManifest } from '../../base/manifest.ts'
import { arrayOf, checkOptions, isObject, type Rule } from '../../base/options.ts'
import { isUrl } from '../../base/url.ts'
import type { AgentContext } from '../../core/host.ts'
import { MCP_RULES, type McpOptions } from './mcp/options.ts'
import { HOST_RULES, type HostOptions } from './plugins.ts'

/** An entry of a `hooks.json`. */
export interface HookGroup {
  matcher?: string
  hooks: readonly { type: string; command?: string; [field: string]: unknown }[]
}

/** The options that Codex and Claude Code share. */
export interface ExtensionOptions extends Omit<HostOptions, 'plugins'>, McpOptions {
  /** The folders of the plugins under test. A relative path starts beside the test file. */
  plugins?: readonly (string | URL)[]
  /** Hooks by event, such as `PreToolUse`. */
  hooks?: Readonly<Record<string, readonly HookGroup[]>>
}

const isText = (value: unknown): boolean => typeof value === 'string' || isUrl(value)
const isGroup = (group: unknown): boolean =>
  isObject(group) && Array.isArray(group.hooks) && group.hooks.every((hook) => typeof hook?.type === 'string')

const RULES: Record<keyof ExtensionOptions, Rule> = {
  ...HOST_RULES,
  plugins: arrayOf('folder paths', (item) => isText(item) && item !== ''),
  ...MCP_RULES,
  hooks: [
    "an object such as { Stop: [{ hooks: [{ type: 'command', command }] }] }",
    (value) => isObject(value) && Object.values(value).every((list) => Array.isArray(list) && list.every(isGroup)),
  ],
}

export function checkExtensionOptions(where: string, options: ExtensionOptions, own: Record<string, Rule>): void {
  checkOptions(where, options, { ...RULES, ...own })
}

export interface PluginFolder {
  name: string
  path: string
}

/** Finds each plugin, and reads its name from the `file` in its `manifestDir`. */
export function findPlugins(
  context: AgentContext,
  plugins: ExtensionOptions['plugins'] = [],
  manifestDir: string,
  file = 'plugin.json',
): PluginFolder[] {
  const found = plugins.map((entry) => {
    const path = context.resolve(String(entry), 'plugin')
    const manifest = join(path, manifestDir, file)
    if (existsSync(manifest)) return { name: readName(manifest), path }
    throw new Error(`${path} is no plugin for this host. Name a folder that has ${posix.join(manifestDir, file)}.`)
  })
  const twin = found.find(({ name }, index) => found.findIndex((other) => other.name === name) !== index)
  if (twin) throw new Error(`Two plugins are named '${twin.name}'. Leave one out, or rename it in its ${file}.`)
  return found
}

function readName(manifest: string): string {
  const { name } = readManifest(dirname(manifest), basename(manifest))
  if (typeof name === 'string' && name !== '') return name
  throw new Error(`${manifest} needs a "name".`)
}

/** The text of a message or a tool result: a string, or blocks of which some have text. */
export function contentText(content: string | readonly { text?: string }[] = ''): string {
  return typeof content === 'string' ? content : content.flatMap(({ text }) => text ?? []).join('\n')
}
