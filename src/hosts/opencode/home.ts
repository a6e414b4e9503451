import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { ParseError } from 'jsonc-parser'
import type { AgentContext } from '../../core/host.ts'
import type { Env } from '../../sandbox/env.ts'
import { writeFiles } from '../../sandbox/files.ts'
import type { WithMcp } from '../kit/mcp/index.ts'
import { merge } from '../kit/merge.ts'
import { mirrorFolder } from '../kit/mirror.ts'
import { readText } from '../kit/parts/files.ts'
import type { HostOptions } from '../kit/plugins.ts'
import { refuseMove } from '../kit/user-env.ts'
import type { Dialect, Server } from './dialect.ts'
import type { PluginSpec } from './inside/protocol.ts'
import { installPlugins } from './install.ts'
import { mcpConfig } from './mcp.ts'
import type { Version } from './program.ts'
import { realModelConfig } from './real-model.ts'

// Without PROJECT_CONFIG among these, v2 reads every `.opencode` above the project, whatever its git root.
const OFF = [
  'PROJECT_CONFIG',
  'CLAUDE_CODE',
  'MODELS_FETCH',
  'AUTOUPDATE',
  'LSP_DOWNLOAD',
  'DEFAULT_PLUGINS',
  'FREE_MODELS',
]

/** opencode merges these, in this order. */
const CONFIG_FILES = ['config.json', 'opencode.json', 'opencode.jsonc']

export function databaseOf(context: AgentContext): string {
  const env = { ...homeEnv(context), ...context.userEnv }
  const data = env.XDG_DATA_HOME || join(env.HOME ?? context.home, '.local', 'share')
  return resolve(context.cwd, data, 'opencode', env.OPENCODE_DB || 'opencode.db')
}

/** Without the folder that `writeHome` fills, opencode has neither its mock nor any plugin. */
function checkConfigDir(context: AgentContext, version: Version): void {
  const ours = join(context.dir, 'config')
  const reason =
    "Each agent has a config folder of its own, with its mock's address and the plugins. Use opencode({ config })."
  refuseMove(context, 'XDG_CONFIG_HOME', ours, reason)
  // v1 reads OPENCODE_CONFIG_DIR as well as the usual folder, and v2 in its place.
  if (version === 2 && context.userEnv?.OPENCODE_CONFIG_DIR)
    refuseMove(context, 'OPENCODE_CONFIG_DIR', join(ours, 'opencode'), reason)
}

/** Gives each agent folders of its own, because two servers that create one database at once can crash. */
export function homeEnv({ dir, cwd }: AgentContext): Env {
  return {
    XDG_CONFIG_HOME: join(dir, 'config'),
    XDG_DATA_HOME: join(dir, 'data'),
    XDG_STATE_HOME: join(dir, 'state'),
    XDG_CACHE_HOME: join(dir, 'cache'),
    OPENCODE_TEST_MANAGED_CONFIG_DIR: join(dir, 'managed'),
    PWD: cwd,
    // v1 would wait over a minute for an install of its plugin typings.
    npm_config_offline: 'true',
    ...Object.fromEntries(OFF.map((name) => [`OPENCODE_DISABLE_${name}`, '1'])),
  }
}

/**
 * Writes the config and a loader for each plugin, and adds what is installed in the user's own config folder. They apply
 * to every directory of the server, worktrees included.
 */
export async function writeHome(
  context: WithMcp,
  { version, config: ownConfig }: Dialect,
  options: HostOptions & { config?: object },
): Promise<{ plugins: Server['plugins']; config: unknown }> {
  checkConfigDir(context, version)
  const dir = join(context.dir, 'config', 'opencode')
  const users = join(context.home, '.config', 'opencode')
  const config = [
    ...CONFIG_FILES.map((name) => readConfig(join(users, name))),
    { ...ownConfig(`${context.llmUrl}/v1`), ...mcpConfig(version, context.mcp) },
    realModelConfig(context, version),
    options.config ?? {},
  ].reduce<unknown>(merge, {})
  // opencode puts a variable or a file in the place of `{env:X}` and `{file:x}`, so plugins' options go in the loaders.
  const files: Record<string, string> = {
    'opencode.json': JSON.stringify(config, undefined, 2),
    'plugins/troupe-000.js': `export { scenarioPlugin as default } from ${insideModule(version)}\n`,
  }
  const installed = await installPlugins(context, version, options, (dir) => homeEnv({ ...context, dir }))
  const plugins = installed.map((plugin, index) => {
    const name = `plugins/troupe-${String(index + 1).padStart(3, '0')}.js`
    files[name] = loaderSource(version, plugin)
    return { path: plugin.path, loader: join(dir, name) }
  })
  // v2 reloads a plugin whose file is written, and the launch before a prebooted one still runs.
  const isThere = ([name, text]: [string, string]): boolean =>
    existsSync(join(dir, name)) && readFileSync(join(dir, name), 'utf8') === text
  await writeFiles(dir, Object.fromEntries(Object.entries(files).filter((file) => !isThere(file))))
  mirrorFolder(users, dir, CONFIG_FILES)
  return { plugins, config }
}

function readConfig(file: string): object {
  if (!existsSync(file)) return {}
  // Not imported, since a test file without such a config would load it too.
  const { parse, printParseErrorCode } = createRequire(import.meta.url)('jsonc-parser') as typeof import('jsonc-parser')
  const errors: ParseError[] = []
  const config = parse(readText(file), errors, { allowTrailingComma: true, allowEmptyContent: true })
  if (errors[0])
    throw new Error(`${file} is not JSON: ${printParseErrorCode(errors[0].error)} at character ${errors[0].offset}.`)
  return config ?? {}
}

/** A module that loads a plugin under test, and watches its hooks. */
export function loaderSource(
  version: Version,
  { path, file, config }: { path: string; file: string; config?: unknown },
): string {
  const spec: PluginSpec = { path, url: pathToFileURL(file).href, config }
  return `import { load } from ${insideModule(version)}\nexport default await load(${JSON.stringify(spec)})\n`
}

function insideModule(version: Version): string {
  return JSON.stringify(pathToFileURL(join(import.meta.dirname, `inside/v${version}.js`)).href)
}
