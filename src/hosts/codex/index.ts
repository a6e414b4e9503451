import { isRecord } from '../../base/values.ts'
import type { McpHost } from '../../core/host.ts'
import { locate } from '../install/program.ts'
import { checkExtensionOptions } from '../kit/extensions.ts'
import { defineInstalledHost } from '../kit/installed-host.ts'
import { pluginFolders } from '../kit/mcp/declared.ts'
import { withParts } from '../kit/parts/index.ts'
import { toolPrefix } from './approvals.ts'
import type { CodexOptions } from './config.ts'
import { homeInUse } from './home.ts'
import { HOOKS } from './hooks.ts'
import { install } from './install.ts'
import { boot, type CodexApi, UNSUPPORTED } from './launch.ts'
import { codexLayout } from './layout.ts'
import { readLog } from './log.ts'
import { serversOfPlugin } from './mcp.ts'
import { codexParts } from './parts.ts'
import { codexProgram } from './program.ts'
import { codexWorker } from './worker.ts'

export type { HookGroup } from '../kit/extensions.ts'
export type { McpServer } from '../kit/mcp/index.ts'
export type { CodexOptions } from './config.ts'
export type { CodexApi } from './launch.ts'

/** Each kind of side request, by what its metadata has. */
const SIDE_REQUESTS = { compaction: '"request_kind":"compaction"', title: '"thread_source":"thread_title"' }
const BOILERPLATE = /^(<(environment_context|turn_aborted|recommended_plugins)>|# AGENTS\.md instructions)/

/**
 * OpenAI's Codex, through its `app-server`.
 *
 * @example
 * const host = codex({ mcpServers: { notes: { command: 'node', args: [new URL('./server.js', import.meta.url)] } } })
 */
export function codex(options: CodexOptions = {}): McpHost<CodexApi> {
  checkExtensionOptions('codex()', options, { config: ['an object with the keys of config.toml', isRecord] })
  return defineInstalledHost('codex()', options, {
    name: 'codex',
    neverErrors: { plugin: 'a plugin runs only as hooks and MCP servers, in processes of their own' },
    hooks: HOOKS,
    unsupported: UNSUPPORTED,
    // With plugins on, Codex looks for its public marketplace.
    harmlessAddresses: options.plugins?.length ? ['github.com:443', 'api.github.com:443', 'chatgpt.com:443'] : [],
    locate: () => locate(codexProgram, options),
    mcpTool: (server, tool) => toolPrefix(server) + tool.replaceAll(/\W/g, '_'),
    mcpClient: { pages: 'all', lacksSse: true },
    bundledServers: () => pluginFolders(options.plugins).flatMap(serversOfPlugin),
    live: { format: 'openai-responses' },
    llm: {
      sessionOf: ({ headers }) => headers['thread-id'],
      sideRequest: ({ headers }) =>
        Object.entries(SIDE_REQUESTS).find(([, mark]) => headers['x-codex-turn-metadata']?.includes(mark))?.[0],
      sideReplies: { title: JSON.stringify({ title: 'Test session' }) },
      ignoreMessage: ({ role, text }) => role === 'user' && BOILERPLATE.test(text),
    },
    reuse: { options },
    layout: codexLayout,
    install,
    boot: async (context, placed, isAhead) =>
      withParts(context, await boot(context, placed, isAhead), (connection) => codexParts(context, placed, connection)),
    readLog: (context, session) => readLog(homeInUse(context), session),
    worker: codexWorker,
  })
}
