import { join } from 'node:path'
import { hasFlag } from '../../base/flags.ts'
import { placeInHome } from '../../base/in-home.ts'
import type { WorkerCommand, WorkerContext } from '../../core/host.ts'
import { locate } from '../install/program.ts'
import { findPlugins } from '../kit/extensions.ts'
import type { McpWorkerAdapter, WithMcp } from '../kit/mcp/index.ts'
import { readSessionLog } from '../kit/session-log.ts'
import { userPath } from '../kit/user-env.ts'
import { type ClaudeCodeOptions, modelEnv, writeConfig } from './command.ts'
import { claudeCodeProgram } from './program.ts'
import { type ClaudeRecord, createMapper } from './records.ts'

/** Each would send the requests elsewhere, or with another login. */
const OTHER_PROVIDERS = [
  'ANTHROPIC_AUTH_TOKEN',
  'CLAUDE_CODE_OAUTH_TOKEN',
  'CLAUDE_CODE_USE_BEDROCK',
  'CLAUDE_CODE_USE_VERTEX',
  'CLAUDE_CODE_USE_FOUNDRY',
]

export function claudeCodeWorker(options: ClaudeCodeOptions): McpWorkerAdapter {
  return {
    command: 'claude',
    // Before they had a native binary, Claude Code and its SDK were this script.
    script: /@anthropic-ai\/claude-(code|agent-sdk)\/cli\.js$/,
    options,
    otherCommands: ['agents', 'auth', 'doctor', 'mcp', 'plugin', 'plugins'],
    prepare: (context) => prepare(context, placeInHome(options, context.home)),
  }
}

async function prepare(context: WithMcp<WorkerContext>, options: ClaudeCodeOptions): Promise<WorkerCommand> {
  const { args, cwd, env: userEnv } = context
  // Claude Code takes only the last --settings.
  const hasSettings = hasFlag(args, '--settings')
  if (hasSettings && (options.settings || options.hooks))
    throw new Error(
      "Its --settings would replace the `settings` and `hooks` of the worker's claudeCode(). Leave those out.",
    )
  const plugins = findPlugins(context, options.plugins, '.claude-plugin')
  // The model is the caller's to choose, by a flag or in its project's settings.
  const withoutModel = { ...options, settings: { model: undefined, ...options.settings } }
  const own = context.isTask ? await writeConfig({ ...context, dir: context.launchDir }, withoutModel, plugins) : []
  const unwanted = [...(hasSettings ? ['--settings'] : []), ...(options.mcpServers ? [] : ['--mcp-config'])]
  const configDir = userPath({ cwd, userEnv }, 'CLAUDE_CONFIG_DIR') ?? join(userEnv.HOME ?? context.home, '.claude')
  const readLog: WorkerCommand['readLog'] = (session) => {
    const map = createMapper()
    return readSessionLog<ClaudeRecord>(join(configDir, 'projects'), `${session}.jsonl`, (record) =>
      map(session, record),
    )
  }
  return {
    command: locate(claudeCodeProgram, options).path,
    args: [...own.filter((arg) => !hasFlag([arg], ...unwanted)), ...args],
    env: {
      ...Object.fromEntries(OTHER_PROVIDERS.map((name) => [name, undefined])),
      ...modelEnv(context),
      // The core waits for the log itself, so the caller's result need not.
      CLAUDE_CODE_EAGER_FLUSH: userEnv.CLAUDE_CODE_EAGER_FLUSH,
    },
    readLog: hasFlag(args, '--no-session-persistence') || userEnv.CLAUDE_CODE_SKIP_PROMPT_HISTORY ? undefined : readLog,
  }
}
