import { readFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { parse } from 'smol-toml'
import type { AgentContext } from '../../core/host.ts'
import type { Env } from '../../sandbox/env.ts'
import { findPlugins } from '../kit/extensions.ts'
import type { HookReport } from '../kit/hooks/command-hooks.ts'
import { type HookSource, pluginSources } from '../kit/hooks/declarations.ts'
import type { HookSupport } from '../kit/hooks/index.ts'
import type { WayIn } from '../kit/hooks/protocol.ts'
import { shellWord, writeScript } from '../kit/hooks/shell.ts'
import { configFolder } from '../kit/user-env.ts'
import type { CodexOptions } from './config.ts'
import { homeInUse } from './home.ts'
import { RULES } from './hook-rules.ts'
import { codexLayout } from './layout.ts'

/** The parameters of `hook/completed`. */
interface Completed {
  threadId: string
  run: { eventName: string; sourcePath: string; status: string; entries: { text: string }[] }
}

const MANIFESTS = ['.codex-plugin/plugin.json', '.claude-plugin/plugin.json']

export const HOOKS: HookSupport<CodexOptions> = {
  rules: RULES,
  enter: (way, { inherited }) => ({ env: startupFiles(way, inherited) }),
  sources({ context, options, inherited: userEnv }, root) {
    if (root) return pluginSources(originalOf(root, context, options), MANIFESTS, root)
    const home = userEnv ? configFolder({ ...context, userEnv }, 'CODEX_HOME', '.codex') : homeInUse(context)
    return [
      { file: 'the option `hooks`', hooks: options.hooks ?? {} },
      { file: 'the option `config`', hooks: options.config?.hooks ?? {} },
      ...[join(context.cwd, '.codex'), home].flatMap((folder) => [
        { file: join(folder, 'hooks.json') },
        tomlSource(join(folder, 'config.toml')),
      ]),
    ]
  },
  subagentOf: (input) => input.agent_id,
  reportOf: (name, params: Completed) => (name === 'hook/completed' ? reportOf(params) : undefined),
}

/** Codex runs its own copy of a plugin, in a folder <name>/<version>. */
function originalOf(root: string, context: AgentContext, options: CodexOptions): string {
  const plugins = findPlugins(context, options.plugins, codexLayout)
  return plugins.find(({ name }) => name === basename(dirname(root)))?.path ?? root
}

function tomlSource(file: string): HookSource {
  try {
    return { file, hooks: parse(readFileSync(file, 'utf8')).hooks ?? {} }
  } catch {
    return { file, hooks: {} }
  }
}

/**
 * Codex runs a hook with `-c` in the account's shell, and bash and zsh first read a file that a variable names.
 * `inherited` has the variables that a worker gets from its caller.
 */
export function startupFiles(way: WayIn, inherited: Env = {}): Env {
  if (process.platform === 'win32') return {}
  const restore = ['BASH_ENV', 'ZDOTDIR'].map((name) => {
    const value = inherited[name]
    return value === undefined ? `unset ${name}` : `${name}=${shellWord(value)}`
  })
  // Only a command of the model's gets the id of its thread, and the shells that take a snapshot have no input.
  const script = (shell: string, command: string, usersFile: string): string => `${restore.join('\n')}
if [ -p /dev/stdin ] && [ "\${CODEX_THREAD_ID-}" = ${shellWord(inherited.CODEX_THREAD_ID ?? '')} ] && [ -n "${command}" ]; then
  troupe_record "${shell}" "${command}" "\${PLUGIN_ROOT-}"
fi
unset -f troupe_note troupe_copy troupe_record
if [ -f "${usersFile}" ]; then . "${usersFile}"; fi`
  return {
    BASH_ENV: writeScript(way, 'bash-env', script('$BASH', `\${BASH_EXECUTION_STRING-}`, `\${BASH_ENV-}`)),
    ZDOTDIR: dirname(
      writeScript(way, 'zsh/.zshenv', script('$ZSH_ARGZERO', `\${ZSH_EXECUTION_STRING-}`, `\${ZDOTDIR-$HOME}/.zshenv`)),
    ),
  }
}

function reportOf({ run, threadId: session }: Completed): HookReport {
  const { eventName, status, entries, sourcePath: file } = run
  const name = eventName.replace(/^./, (first) => first.toUpperCase())
  if (status !== 'failed') return { name, session, outcome: status === 'completed' ? 'ok' : 'blocked' }
  const problem = `failed, and Codex went on: ${entries.map(({ text }) => text).join('; ')}`
  return { name, session, file, outcome: 'failed', problem }
}
