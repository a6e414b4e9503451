import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { AgentContext, LaunchContext } from '../../core/host.ts'
import { configFolder } from '../kit/user-env.ts'
import { type CodexOptions, codexHome } from './config.ts'

/** The folder that Codex takes for its home: ours, unless the user's `env` says otherwise. */
export function homeInUse(context: AgentContext): string {
  if (!('CODEX_HOME' in (context.userEnv ?? {}))) return codexHome(context)
  return configFolder(context, 'CODEX_HOME', '.codex')
}

/** In a home of the user's, Codex reads none of the config that the adapter writes. */
export function checkHome(context: LaunchContext, options: CodexOptions): void {
  const home = homeInUse(context)
  if (home === codexHome(context)) return
  if (!existsSync(join(home, 'config.toml'))) {
    throw new Error(
      `CODEX_HOME is set through \`env\`, and ${home} has no config.toml, so Codex would not find its mock.\n` +
        'Leave CODEX_HOME out, and give your settings as codex({ config }).',
    )
  }
  const ignored = (['config', 'mcpServers', 'hooks'] as const).filter((name) => options[name] !== undefined)
  if (ignored.length > 0)
    context.warn(`CODEX_HOME is set through \`env\`, so these options have no effect: ${ignored.join(', ')}.`)
}
