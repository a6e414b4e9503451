import { join } from 'node:path'
import { RELAY_FLAG } from '../../process/relayed.ts'
import type { Env } from '../../sandbox/env.ts'
import { locate } from '../install/program.ts'
import type { HookReport } from '../kit/hooks/command-hooks.ts'
import { pluginSources } from '../kit/hooks/declarations.ts'
import type { HookLaunch, HookSupport, WithHookReports } from '../kit/hooks/index.ts'
import { type HookRules, whyBroken } from '../kit/hooks/judge.ts'
import type { WayIn } from '../kit/hooks/protocol.ts'
import { shellWord, writeScript } from '../kit/hooks/shell.ts'
import { configFolder } from '../kit/user-env.ts'
import type { ClaudeCodeOptions } from './command.ts'
import { configDir } from './log.ts'
import { serverPrefix } from './mcp.ts'
import { claudeCodeProgram } from './program.ts'
import type { ClaudeRecord, StreamRecord } from './records.ts'
import { sessionOfSubagent } from './subagents.ts'

/** The oldest release that is known to mark a hook in the way that our shell prefix relies on. */
const OLDEST = '2.1.358'
/** At these events, Claude Code gives text that is not JSON to the model. */
const TAKES_TEXT = ['SessionStart', 'UserPromptSubmit', 'UserPromptExpansion', 'PreCompact']
const WENT_ON = 'failed, and Claude Code went on'

const RULES: HookRules = {
  title: 'Claude Code',
  cannotBlock: [
    ...['Setup', 'SessionStart', 'SessionEnd', 'SubagentStart', 'PostCompact', 'StopFailure', 'Notification'],
    ...['PermissionDenied', 'InstructionsLoaded', 'CwdChanged', 'FileChanged', 'WorktreeRemove', 'MessageDisplay'],
  ],
  timeoutMs: (seconds, name) => (seconds ?? (name === 'SessionEnd' ? 1.5 : 600)) * 1000,
  whyRefused(output) {
    const { name, text, json, specific } = output
    // A first line of {"async":true} sends the hook to the background.
    if (!json) return TAKES_TEXT.includes(name) || /^\{\s*"async"/.test(text) ? undefined : whyBroken(output)
    if (json.hookSpecificOutput && specific.hookEventName !== name)
      return `\`hookSpecificOutput.hookEventName\` has to be "${name}"`
    if (![undefined, 'approve', 'block'].includes(json.decision as string))
      return '`decision` has to be "approve" or "block"'
    return undefined
  },
}

export const HOOKS: HookSupport<ClaudeCodeOptions> = {
  rules: RULES,
  enter(way, launch) {
    const { version } = locate(claudeCodeProgram, launch.options)
    const prefix = serverPrefix(launch.context, configDirOf(launch))
    return { env: shellPrefix({ ...way, serverPrefix: prefix }, version, launch.inherited) }
  },
  sources(launch, root) {
    if (root) return pluginSources(root, ['.claude-plugin/plugin.json'])
    const { context, options } = launch
    const project = ['settings.local.json', 'settings.json'].map((name) => join(context.cwd, '.claude', name))
    return [
      { file: 'the option `settings`', hooks: options.settings?.hooks ?? {} },
      { file: 'the option `hooks`', hooks: options.hooks ?? {} },
      ...[...project, join(configDirOf(launch), 'settings.json')].map((file) => ({ file })),
    ]
  },
  subagentOf: ({ session_id, agent_id }) => agent_id && sessionOfSubagent(session_id, agent_id),
  reportOf: (name, record: StreamRecord) => (name === 'hook_response' ? reportOfResponse(record) : undefined),
}

function configDirOf({ context, inherited: userEnv }: HookLaunch<unknown>): string {
  return userEnv ? configFolder({ ...context, userEnv }, 'CLAUDE_CONFIG_DIR', '.claude') : configDir(context)
}

/**
 * Claude Code runs each hook, MCP server and command of its Bash tool through a prefix, which gets the command as one
 * argument. `inherited` has the variables that a worker gets from its caller.
 */
function shellPrefix(way: WayIn, version = OLDEST, inherited: Env = {}): Env {
  if (process.platform === 'win32' || version.localeCompare(OLDEST, 'en', { numeric: true }) < 0) return {}
  const serverPrefix = shellWord((way.serverPrefix ?? []).map(shellWord).join(' '))
  const script = `unset CLAUDE_CODE_SHELL_PREFIX
# Claude Code gives its pid to all of these but an MCP server.
if [ "\${CLAUDE_PID-}" = ${shellWord(inherited.CLAUDE_PID ?? '')} ]; then
  case $1 in *${RELAY_FLAG}*) eval "exec $1" ;; esac
  eval exec ${serverPrefix} "$1"
fi
# A command of the Bash tool ends by saving its working directory.
case $1 in *'pwd -P >|'*) exec "\${SHELL:-bash}" -c "$1" ;; esac
# Some shells stay between Claude Code and this script. Those also let us correct $PPID.
[ "$PPID" = "$CLAUDE_PID" ] || [ -n "\${BASH_VERSION-}" ] || PPID=$CLAUDE_PID
troupe_record /bin/sh "$1" "\${CLAUDE_PLUGIN_ROOT-}"`
  return { CLAUDE_CODE_SHELL_PREFIX: writeScript(way, 'prefix', script) }
}

/** From a `hook_response` of the stream. That does not tell a timeout from an interrupt. */
function reportOfResponse(record: StreamRecord): HookReport {
  const { hook_event: name = '', session_id: session, stdout = '', stderr, exit_code: code, outcome } = record
  const run = { name, session, stdout, stderr, code }
  if (outcome === 'success') return { ...run, outcome: 'ok' }
  if (outcome === 'cancelled') return { ...run, code: undefined, outcome: 'failed' }
  if (code === 2 && !RULES.cannotBlock.includes(name)) return { ...run, outcome: 'blocked' }
  return { ...run, outcome: 'failed', problem: WENT_ON }
}

/** For a worker, whose stream we do not get. Its log has the runs that failed, and is read more than once. */
export function reportFailures({ reportHook }: WithHookReports<object>): (record: ClaudeRecord) => void {
  const seen = new Set<string | undefined>()
  const started = Date.now()
  return ({ attachment, sessionId: session, uuid, timestamp = '' }) => {
    // A resumed session has the failures of earlier launches too.
    if (attachment?.type !== 'hook_non_blocking_error' || seen.has(uuid) || Date.parse(timestamp) < started) return
    seen.add(uuid)
    const { hookEvent: name = '', stdout = '', stderr, exitCode: code } = attachment
    reportHook?.({ name, session, stdout, stderr, code, outcome: 'failed', problem: WENT_ON })
  }
}
