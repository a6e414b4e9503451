import { mkdirSync, readdirSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { flagValue, hasFlag } from '../../base/flags.ts'
import type { WorkerCommand, WorkerContext } from '../../core/host.ts'
import { isInside, writeFiles } from '../../sandbox/files.ts'
import type { InstalledWorker } from '../kit/installed-host.ts'
import type { WithMcp } from '../kit/mcp/index.ts'
import { merge } from '../kit/merge.ts'
import { followPluginErrors } from '../kit/plugin-errors.ts'
import { catalogueEnv } from './catalogue.ts'
import { COMMAND_LINE } from './command-line.ts'
import type { Dialect } from './dialect.ts'
import { homeEnv, loaderSource } from './home.ts'
import { IS_WORKER } from './inside/protocol.ts'
import { installPlugins } from './install.ts'
import type { OpencodeOptions } from './launch.ts'
import { mcpConfig, mcpEnv } from './mcp.ts'
import { locateOpencode } from './program.ts'
import { hasProjectAbove } from './project-config.ts'
import { READY } from './tui.ts'

export function opencodeWorker(dialect: Dialect): InstalledWorker<OpencodeOptions> {
  return {
    command: 'opencode',
    ...COMMAND_LINE,
    cwdFlags: ['--dir'],
    retries: true,
    tuiReady: READY,
    prepare: (context, options) => prepare(context, dialect, options),
  }
}

/** Why these options cannot be a worker's, if they cannot. */
export function whyNoWorker({ version }: Dialect, { mcpServers = {} }: OpencodeOptions): { spawnedBy?: string } {
  const reason = '`opencode run` sends its prompt before the tools of `mcpServers` are there'
  return version === 2 && Object.keys(mcpServers).length > 0 ? { spawnedBy: reason } : {}
}

async function prepare(
  context: WithMcp<WorkerContext>,
  dialect: Dialect,
  options: OpencodeOptions,
): Promise<WorkerCommand> {
  const { args, env, home, llmUrl } = context
  const own = { ...context, dir: context.launchDir }
  // The mock stands in for the model that the caller names.
  const [, provider, name] = /^([^/]+)\/([^#]+)/.exec(flagValue(args, '--model', '-m') ?? '') ?? []
  const { parse } = await import('jsonc-parser')
  const config = [
    dialect.config(`${llmUrl}/v1`, provider && name ? { provider, name } : undefined),
    await pluginConfig(own, dialect, options),
    mcpConfig(dialect.version, context.mcp),
    options.config ?? {},
  ].reduce(merge, parse(env.OPENCODE_CONFIG_CONTENT ?? '{}'))
  const database = chooseDatabase(context, dialect)
  const mark = join(context.launchDir, 'hook-is-running')
  // v2 would hand the task to a background service, which all launches would share.
  const isRun = args[0] === 'run'
  const isTui = context.isInteractive && args[0] !== 'acp'
  const isShared = dialect.version === 2 && (isRun || isTui) && !hasFlag(args, '--standalone', dialect.attachFlag)
  const isAgentsFolder = isInside(join(home, '.troupe'), env.XDG_CONFIG_HOME ?? home)
  return {
    command: locateOpencode(dialect.version, options).path,
    args: isShared ? args.toSpliced(isRun ? 1 : args.length, 0, '--standalone') : args,
    env: {
      ...homeEnv(own),
      ...(await catalogueEnv(own, config, options.catalogue)),
      // The caller's config and its project's apply, unless they are those of another agent or lie outside the home.
      ...(!isAgentsFolder && { XDG_CONFIG_HOME: env.XDG_CONFIG_HOME }),
      ...(!hasProjectAbove(home) && { OPENCODE_DISABLE_PROJECT_CONFIG: env.OPENCODE_DISABLE_PROJECT_CONFIG }),
      ...followPluginErrors(context).env,
      ...mcpEnv(context.mcp),
      [IS_WORKER]: mark,
      PWD: env.PWD,
      OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
      OPENCODE_DB: database,
    },
    readLog: async (session) => dialect.readLog(database, session),
    pendingWork() {
      const since = statSync(mark, { throwIfNoEntry: false })?.mtimeMs
      return since ? { what: "is running a plugin's hook", since } : undefined
    },
  }
}

async function pluginConfig(context: WorkerContext, { version }: Dialect, options: OpencodeOptions): Promise<object> {
  const plugins = await installPlugins(context, version, options, (dir) => homeEnv({ ...context, dir }))
  const entries = plugins.map(async (plugin, index) => {
    const folder = join(context.dir, 'plugins', String(index))
    await writeFiles(folder, { 'index.js': loaderSource(version, plugin) })
    // v2 takes only folders.
    return version === 1 ? pathToFileURL(join(folder, 'index.js')).href : { package: folder, options: plugin.config }
  })
  return { [version === 1 ? 'plugin' : 'plugins']: await Promise.all(entries) }
}

// Two processes that create one database at once can crash. So each has its own, unless it goes on with a session.
function chooseDatabase({ args, home, isTask, launchDir }: WorkerContext, { version, readLog }: Dialect): string {
  const dir = join(home, '.troupe', `.opencode-v${version}`)
  mkdirSync(dir, { recursive: true })
  const earlier = readdirSync(dir)
    .flatMap((name) => (name.endsWith('.db') ? join(dir, name) : []))
    .sort((one, other) => statSync(other).mtimeMs - statSync(one).mtimeMs)
  const session =
    flagValue(args, '--session', '-s') ?? (isTask ? undefined : args.find((arg) => arg.startsWith('ses_')))
  const hasSession = (database: string): boolean => {
    try {
      return readLog(database, session as string).length > 0
    } catch {
      // Another launch is still creating it.
      return false
    }
  }
  const found = session
    ? earlier.find(hasSession)
    : !isTask || hasFlag(args, '--continue', '-c')
      ? earlier[0]
      : undefined
  return found ?? join(dir, `${basename(launchDir)}.db`)
}
