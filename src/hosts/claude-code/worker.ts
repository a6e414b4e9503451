import { hasFlag } from '../../base/flags.ts'
import type { WorkerCommand, WorkerContext } from '../../core/host.ts'
import type { LoggedEvent } from '../../events/types.ts'
import { locate } from '../install/program.ts'
import { findPlugins } from '../kit/extensions.ts'
import type { WithHookReports } from '../kit/hooks/index.ts'
import type { InstalledWorker } from '../kit/installed-host.ts'
import type { WithMcp } from '../kit/mcp/index.ts'
import { configFolder } from '../kit/user-env.ts'
import { type ClaudeCodeOptions, modelEnv, writeConfig } from './command.ts'
import { COMMAND_LINE } from './command-line.ts'
import { reportFailures } from './hooks.ts'
import { followInnerTeammates, prepareTui, withoutLeadsSettings, writeTeammateCommand } from './interactive.ts'
import { claudeCodeLayout } from './layout.ts'
import { readLog } from './log.ts'
import { followModuleErrors } from './module-errors.ts'
import { claudeCodeProgram } from './program.ts'

/** Each would send the requests elsewhere, or with another login. */
const OTHER_PROVIDERS = [
  'ANTHROPIC_AUTH_TOKEN',
  'CLAUDE_CODE_OAUTH_TOKEN',
  'CLAUDE_CODE_USE_BEDROCK',
  'CLAUDE_CODE_USE_VERTEX',
  'CLAUDE_CODE_USE_FOUNDRY',
]

export const claudeCodeWorker: InstalledWorker<ClaudeCodeOptions> = {
  command: 'claude',
  // Before they had a native binary, Claude Code and its SDK were this script.
  script: /@anthropic-ai\/claude-(code|agent-sdk)\/cli\.js$/,
  ...COMMAND_LINE,
  finalTools: ['StructuredOutput'],
  ownPrompts: /^<task-notification>|<teammate-message teammate_id="(?!team-lead")/,
  continuations: /^Stop hook feedback:/,
  // The prompt box. A dialog has the same mark, with no line above it.
  tuiReady: /─\n❯/,
  prepare,
}

async function prepare(
  context: WithHookReports<WithMcp<WorkerContext>>,
  options: ClaudeCodeOptions,
): Promise<WorkerCommand> {
  const { env: userEnv } = context
  const args = options.settings || options.hooks ? withoutLeadsSettings(context) : context.args
  // Claude Code takes only the last --settings.
  const hasSettings = hasFlag(args, '--settings')
  if (hasSettings && (options.settings || options.hooks))
    throw new Error(
      "Its --settings would replace the `settings` and `hooks` of the worker's claudeCode(). Leave those out.",
    )
  const plugins = findPlugins(context, options.plugins, claudeCodeLayout)
  const own = context.isTask ? await writeConfig({ ...context, dir: context.launchDir }, options, plugins) : []
  const errors = context.isTask ? followModuleErrors(context, [...own, ...args], context.launchDir).args : []
  const unwanted = [...(hasSettings ? ['--settings'] : []), ...(options.mcpServers ? [] : ['--mcp-config'])]
  const configDir = configFolder({ ...context, userEnv }, 'CLAUDE_CONFIG_DIR', '.claude')
  const hasLog = !hasFlag(args, '--no-session-persistence') && !userEnv.CLAUDE_CODE_SKIP_PROMPT_HISTORY
  const toModel = modelEnv(context)
  const onRecord = reportFailures(context)
  const bin = locate(claudeCodeProgram, options).path
  // A value in the user's `env` would replace a variable of ours. Our command runs that of the user.
  const first = context.isInteractive ? [`CLAUDE_CODE_TEAMMATE_COMMAND=${writeTeammateCommand(context)}`, bin] : []
  return {
    ...followInnerTeammates(context.name),
    command: context.isInteractive ? '/usr/bin/env' : bin,
    args: [...first, ...errors, ...own.filter((arg) => !hasFlag([arg], ...unwanted)), ...args],
    env: {
      ...Object.fromEntries(OTHER_PROVIDERS.map((name) => [name, undefined])),
      ...toModel,
      ...(context.isInteractive && (await prepareTui(context, options, toModel.ANTHROPIC_API_KEY as string))),
      // The core waits for the log itself, so the caller's result need not.
      CLAUDE_CODE_EAGER_FLUSH: userEnv.CLAUDE_CODE_EAGER_FLUSH,
    },
    readLog: hasLog
      ? async (session) => (await readLog(configDir, session, onRecord)).flatMap(withInterruption)
      : undefined,
  }
}

// The log has no turns. An interrupt during a tool call brings no model request, so only this message shows it.
function withInterruption(event: LoggedEvent): LoggedEvent[] {
  const isInterrupt = event.type === 'message.user' && event.text.startsWith('[Request interrupted by user')
  return isInterrupt
    ? [event, { type: 'turn.end', status: 'interrupted', session: event.session, time: event.time }]
    : [event]
}
