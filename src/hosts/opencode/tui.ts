import type { AgentContext, TuiCommand } from '../../core/host.ts'
import { writeFiles } from '../../sandbox/files.ts'
import { userPath } from '../kit/user-env.ts'
import type { Client } from './client.ts'
import type { Dialect } from './dialect.ts'
import { homeEnv } from './home.ts'

// The last line of the prompt box names the agent and the model once they have loaded. A permission ask hides it.
export const READY = /┃.* · .*\n *╹|Permission required/

export async function prepareTui(
  context: AgentContext,
  dialect: Dialect,
  { bin, client, session }: { bin: string; client: Client; session: string },
): Promise<TuiCommand> {
  const env = homeEnv(context)
  // Spinners make each snapshot differ, and use CPU time that the running turn needs.
  await writeFiles(userPath(context, 'XDG_STATE_HOME') ?? (env.XDG_STATE_HOME as string), {
    'opencode/kv.json': JSON.stringify({ animations_enabled: false }),
  })
  return {
    command: bin,
    args: [...dialect.tuiArgs(client.url), '--session', session],
    env: { ...env, OPENCODE_SERVER_PASSWORD: client.password },
    ready: READY,
  }
}
