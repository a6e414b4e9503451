import { existsSync } from 'node:fs'
import { mkdir, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { readManifest } from '../../base/manifest.ts'
import type { AgentContext } from '../../core/host.ts'
import type { Env } from '../../sandbox/env.ts'
import { isInside } from '../../sandbox/files.ts'
import { ancestors } from '../install/program.ts'
import type { ExtensionOptions, PluginFolder } from '../kit/extensions.ts'
import type { WithMcp } from '../kit/mcp/index.ts'
import { findSkills, linkSkills } from '../kit/parts/skills.ts'
import { shareHomeConfig } from './home.ts'
import { configDir, logFile, PROJECT } from './log.ts'
import { relayUrls } from './mcp.ts'
import { joinPeers } from './peers.ts'

export interface ClaudeCodeOptions extends ExtensionOptions {
  /** Rules for the tools that run without a permission ask: `'mcp__notes'`, `'Bash(echo *)'`. */
  allowedTools?: readonly string[]
  /** The troupe's agents that have this reach each other, under their names, with `ListAgents` and `SendMessage`. */
  peers?: boolean
  /** Keys of `settings.json`. */
  settings?: Readonly<Record<string, unknown>>
}

/** Every request of a live agent goes to one model, so each alias that a subagent may name has to stand for it. */
const MODEL_VARIABLES = [
  'ANTHROPIC_MODEL',
  'CLAUDE_CODE_SUBAGENT_MODEL',
  ...['OPUS', 'SONNET', 'HAIKU'].map((alias) => `ANTHROPIC_DEFAULT_${alias}_MODEL`),
]

/** Writes the config files, and gives the arguments and variables that go with them. */
export async function prepareCommand(
  context: WithMcp<AgentContext>,
  options: ClaudeCodeOptions,
  { session, plugins }: { session: string; plugins: PluginFolder[] },
): Promise<{ args: string[]; env: Env }> {
  await mkdir(configDir(context), { recursive: true })
  shareHomeConfig(context)
  const { defaultMode = 'default' } = (options.settings?.permissions ?? {}) as { defaultMode?: string }
  const args = [
    '--print',
    '--verbose',
    '--input-format=stream-json',
    '--output-format=stream-json',
    '--replay-user-messages',
    '--include-hook-events',
    '--forward-subagent-text',
    '--permission-prompt-tool=stdio',
    `--permission-mode=${defaultMode}`,
    `${existsSync(logFile(context, session)) ? '--resume' : '--session-id'}=${session}`,
    ...(await writeConfig(context, options, plugins)),
  ]
  return { args, env: { ...environment(context), ...(options.peers && (await joinPeers(context))) } }
}

/** Writes the options into files in `context.dir`, and gives the arguments that apply them. */
export async function writeConfig(
  context: WithMcp<AgentContext>,
  options: ClaudeCodeOptions,
  plugins: PluginFolder[],
): Promise<string[]> {
  const settings = join(context.dir, 'settings.json')
  const mcp = join(context.dir, 'mcp.json')
  // Claude Code reads instructions from every folder above its own, past any project root.
  const claudeMdExcludes = ancestors(dirname(context.home)).flatMap((dir) =>
    ['CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md', '.claude/**'].map((name) => join(dir, name)),
  )
  // The same goes for servers, of which the nearest one with a name is used.
  const own = projectServers(context)
  const disabledMcpjsonServers = ancestors(dirname(context.home))
    .flatMap(serversIn)
    .filter((name) => !own.includes(name))
  const mcpServers = context.mcp.map((server) => ('url' in server ? { type: 'http', ...server } : server))
  await mkdir(context.dir, { recursive: true })
  await writeFile(mcp, JSON.stringify({ mcpServers: { ...relayUrls(context, plugins), ...mcpServers } }))
  await writeFile(
    settings,
    JSON.stringify({
      claudeMdExcludes,
      disabledMcpjsonServers,
      hooks: options.hooks,
      ...options.settings,
    }),
  )
  // Claude Code reads the skills of a folder that is added. A worker's config folder is not ours to fill.
  const added = join(context.dir, 'skills')
  linkSkills(findSkills(context, options), join(added, '.claude', 'skills'))
  return [
    ...(options.skills?.length ? [`--add-dir=${added}`] : []),
    `--settings=${settings}`,
    `--mcp-config=${mcp}`,
    ...plugins.map(({ path }) => `--plugin-dir=${path}`),
    ...(options.allowedTools ?? []).map((rule) => `--allowedTools=${rule}`),
  ]
}

/** The names of the servers in the project's `.mcp.json` files. */
export function projectServers({ home, cwd }: AgentContext): string[] {
  return ancestors(cwd).flatMap((dir) => (isInside(home, dir) ? serversIn(dir) : []))
}

function serversIn(dir: string): string[] {
  try {
    return Object.keys(readManifest(dir, '.mcp.json').mcpServers)
  } catch {
    return []
  }
}

function environment(context: AgentContext): Env {
  return {
    ...modelEnv(context),
    ...(context.model && Object.fromEntries(MODEL_VARIABLES.map((name) => [name, context.model?.id]))),
    CLAUDE_CONFIG_DIR: configDir(context),
    CLAUDE_CODE_PROJECT_DIR_NAME: PROJECT,
    CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS: '1',
  }
}

/** The variables that keep Claude Code to its mock and its scratch home, whoever starts it. */
export function modelEnv(context: AgentContext): Env {
  const tmp = join(context.home, 'tmp')
  return {
    ANTHROPIC_BASE_URL: context.llmUrl,
    ANTHROPIC_API_KEY: 'dummy',
    CLAUDE_CODE_TMPDIR: tmp,
    XDG_RUNTIME_DIR: tmp,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    // Each of these four would send a failed request again.
    CLAUDE_CODE_MAX_RETRIES: '0',
    CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS: '1',
    CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK: '1',
    CLAUDE_CODE_NO_MODEL_FALLBACK: '1',
    // The log is whole when a turn's result is sent.
    CLAUDE_CODE_EAGER_FLUSH: '1',
    // MCP servers are connected at boot.
    MCP_CONNECTION_NONBLOCKING: '0',
  }
}
