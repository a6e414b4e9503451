import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { hasFlag } from '../../base/flags.ts'
import { isRecord } from '../../base/values.ts'
import type { WorkerCommand, WorkerContext } from '../../core/host.ts'
import { isInside } from '../../sandbox/files.ts'
import { locate } from '../install/program.ts'
import { findPlugins } from '../kit/extensions.ts'
import type { InstalledWorker } from '../kit/installed-host.ts'
import type { WithMcp } from '../kit/mcp/index.ts'
import { configFolder } from '../kit/user-env.ts'
import { COMMAND_LINE } from './command-line.ts'
import { buildConfig, type CodexOptions } from './config.ts'
import { interactiveConfig } from './interactive.ts'
import { codexLayout } from './layout.ts'
import { readLog } from './log.ts'
import { codexProgram } from './program.ts'
import { workerCommandLine } from './sandbox.ts'
import { listTrust } from './worker-hooks.ts'
import { copyPlugins } from './worker-plugins.ts'

const TRUST_HOOKS = '--dangerously-bypass-hook-trust'

export const codexWorker: InstalledWorker<CodexOptions> = {
  command: 'codex',
  ...COMMAND_LINE,
  cwdFlags: ['--cd', '-C'],
  continuations: /^<hook_prompt/,
  // The prompt box is there while it loads. The line below it names the model and the folder afterwards.
  tuiReady: /^›.*\n+ +\S.* · /m,
  // It fetches a tip to show.
  tuiAddresses: ['raw.githubusercontent.com:443'],
  prepare,
}

async function prepare(context: WithMcp<WorkerContext>, options: CodexOptions): Promise<WorkerCommand> {
  const bin = locate(codexProgram, options).path
  const [command, ...first] = await workerCommandLine(context, bin, options)
  const { args } = context
  const home = configFolder({ ...context, userEnv: context.env }, 'CODEX_HOME', '.codex')
  // A caller may check `codex login status` first.
  if (!context.isTask && isInside(context.home, home) && !existsSync(join(home, 'auth.json'))) {
    mkdirSync(home, { recursive: true })
    writeFileSync(join(home, 'auth.json'), JSON.stringify({ OPENAI_API_KEY: 'troupe-mock-key' }))
  }
  // Flags, because launches share config.toml, a caller can have Codex skip it, and an app-server takes no profile.
  // The caller's come later, and so win.
  const plugins = context.isTask
    ? await copyPlugins(context, home, findPlugins(context, options.plugins, codexLayout))
    : undefined
  const ofUi = context.isInteractive ? interactiveConfig(context, options) : {}
  const config = Object.entries({ hooks: options.hooks, plugins, ...ofUi, ...buildConfig(context, options) })
  const own = config.flatMap(([key, value]) => (value === undefined ? [] : ['-c', `${key}=${toToml(value)}`]))
  // Codex passes over a hook that its user has not approved.
  const hasHooks = context.isTask && (plugins || options.hooks)
  if (hasHooks && args.includes('app-server'))
    own.push('-c', `hooks.state=${toToml(await listTrust(context, [command, ...first, ...own]))}`)
  else if (hasHooks && !hasFlag(args, TRUST_HOOKS)) own.push(TRUST_HOOKS)
  return {
    command,
    args: [...first, ...own, ...args],
    readLog: hasFlag(args, '--ephemeral') ? undefined : (session) => readLog(home, session),
  }
}

// smol-toml writes only whole documents, and a flag takes one value on one line.
function toToml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(toToml).join(',')}]`
  if (!isRecord(value)) return JSON.stringify(value)
  const entries = Object.entries(value).filter(([, each]) => each !== undefined)
  return `{${entries.map(([key, each]) => `${JSON.stringify(key)}=${toToml(each)}`).join(',')}}`
}
