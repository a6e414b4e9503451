import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { stringify } from 'smol-toml'
import { isRecord } from '../../base/values.ts'
import type { AgentContext } from '../../core/host.ts'
import type { ExtensionOptions } from '../kit/extensions.ts'
import { serversOf } from '../kit/mcp/declared.ts'
import type { WithMcp } from '../kit/mcp/index.ts'
import { merge as mergeLists } from '../kit/merge.ts'
import { shareHomeConfig } from './home-config.ts'
import { serverVariables, withRelay } from './mcp.ts'

export interface CodexOptions extends ExtensionOptions {
  /** Merged into `config.toml`, table by table: `{ approval_policy: 'never' }`. */
  config?: Readonly<Record<string, unknown>>
}

export function codexHome({ dir }: AgentContext): string {
  return join(dir, 'codex')
}

export async function writeConfig(
  context: WithMcp<AgentContext>,
  options: CodexOptions,
  sandbox: object,
): Promise<void> {
  const home = codexHome(context)
  await mkdir(home, { recursive: true })
  const shared = shareHomeConfig(context.home, home)
  const plugins = shared.config.plugins ? { features: { plugins: true } } : {}
  const ours = merge(buildConfig(context, options), plugins)
  const config = merge(merge({ approval_policy: 'on-request', ...sandbox }, shared.config), ours)
  await writeFile(join(home, 'config.toml'), stringify(config))
  await writeFile(join(home, 'hooks.json'), JSON.stringify({ hooks: mergeLists(shared.hooks, options.hooks ?? {}) }))
}

/** The settings that keep Codex to its mock, whoever starts it, with the user's over them. */
export function buildConfig(
  context: WithMcp<AgentContext> & { args?: readonly string[] },
  options: CodexOptions,
): Record<string, unknown> {
  const env_vars = serverVariables(context)
  const config = {
    model: 'mock',
    model_provider: 'troupe',
    model_providers: {
      troupe: {
        name: 'troupe',
        base_url: `${context.llmUrl}/v1`,
        wire_api: 'responses',
        request_max_retries: 0,
        stream_max_retries: 0,
      },
    },
    analytics: { enabled: false },
    // Without a sandbox of Windows' own, Codex takes workspace-write for read-only. This one needs no administrator.
    ...(process.platform === 'win32' && { windows: { sandbox: 'unelevated' } }),
    features: {
      // Without this, a worker's `codex plugin add` finds no plugin.
      plugins: Boolean(options.plugins?.length) || context.args?.[0] === 'plugin',
      // Both send a request again: after a lost connection, and for a prompt that arrives during a reply.
      unbounded_connection_retries: false,
      instant_interrupt: false,
    },
    mcp_servers: context.mcp.map((server) => ({ ...server, required: true, ...('command' in server && { env_vars }) })),
  }
  const own = serversOf(options.config?.mcp_servers).flatMap(({ name, entry }) =>
    typeof entry.command === 'string' ? [[name, withRelay(context, name, entry)]] : [],
  )
  const usersConfig = merge({ ...options.config }, own.length > 0 ? { mcp_servers: Object.fromEntries(own) } : {})
  return merge(config, { ...usersConfig, ...(context.model && { model: context.model.id }) })
}

function merge(base: Record<string, unknown>, over: Record<string, unknown>): Record<string, unknown> {
  const merged = Object.entries(over).map(([key, value]) => {
    const under = base[key]
    return [key, isRecord(under) && isRecord(value) ? merge(under, value) : value]
  })
  return { ...base, ...Object.fromEntries(merged) }
}
