import { inHome } from '../../base/in-home.ts'
import { aBoolean, checkOptions, oneOf } from '../../base/options.ts'
import { noteSlowHost } from '../../base/slow-hosts.ts'
import { isRecord } from '../../base/values.ts'
import { type McpHost, PROVIDER_NAMES } from '../../core/host.ts'
import { defineInstalledHost } from '../kit/installed-host.ts'
import { MCP_RULES } from '../kit/mcp/index.ts'
import { withParts } from '../kit/parts/index.ts'
import { checkPlugins, HOST_RULES, TUI_RULES } from '../kit/plugins.ts'
import type { OpencodeApi } from './api.ts'
import { databaseOf } from './home.ts'
import { SIDE_HEADER } from './inside/protocol.ts'
import { boot, type OpencodeOptions } from './launch.ts'
import { mcpTool } from './mcp.ts'
import { opencodeParts, withSkills } from './parts.ts'
import { locateOpencode } from './program.ts'
import { v1 } from './v1/index.ts'
import { v2 } from './v2/index.ts'
import { opencodeWorker, whyNoWorker } from './worker.ts'

export type { OpencodeApi } from './api.ts'
export type { OpencodeOptions } from './launch.ts'

const FIXED_IMPORTS = 'Bun does not let us wrap what a plugin imports from node:fs'

// It takes twice the CPU time of any other host, to boot and for a first turn.
const TIMEOUT_FACTOR = 2
noteSlowHost(TIMEOUT_FACTOR)

/**
 * opencode, as a `serve` process for each agent.
 *
 * @example
 * const host = opencode({ version: 2, plugins: ['./lib/plugin.js'] })
 */
export function opencode(options: OpencodeOptions = {}): McpHost<OpencodeApi> {
  checkOptions('opencode()', options, {
    ...HOST_RULES,
    ...TUI_RULES,
    ...MCP_RULES,
    version: oneOf(1, 2),
    config: ['an object', isRecord],
    catalogue: aBoolean,
    shareData: aBoolean,
  })
  checkPlugins('opencode()', options.plugins)
  const dialect = options.version === 1 ? v1 : v2
  return defineInstalledHost('opencode()', options, {
    name: `opencode-v${dialect.version}`,
    neverErrors: { hook: "its hooks are functions of a plugin, so their errors are the plugin's" },
    env: options.shareData ? { XDG_DATA_HOME: inHome('.local/share'), ...options.env } : options.env,
    // Two servers that create one database at once can crash.
    staggered: options.shareData,
    locate: () => locateOpencode(dialect.version, options),
    unsupported: {
      crashOnNextWrite: FIXED_IMPORTS,
      jumpClock: `${FIXED_IMPORTS}, so the times of files would not follow`,
      ...whyNoWorker(dialect, options),
    },
    mcpTool,
    mcpClient: { pages: 'all', lacksSse: dialect.version === 2 },
    live: { format: 'openai-chat', providers: PROVIDER_NAMES },
    llm: {
      sessionOf: ({ headers }) => headers['x-opencode-session-id'],
      sideRequest: ({ headers }) => headers[SIDE_HEADER],
      // v2 refuses a summary that has no heading of its template.
      sideReplies: { compaction: '## Objective\nGo on with the conversation.' },
      ignoreMessage: ({ role, text }) => role === 'user' && text.startsWith('<system-update>'),
    },
    timeoutFactor: TIMEOUT_FACTOR,
    reuse: { options, bootFiles: /(^|\/)(opencode\.jsonc?|AGENTS\.md)$/ },
    layout: { manifests: [], skills: { needs: dialect.version === 1 ? ['name', 'description'] : [] } },
    install: withSkills,
    boot: async (context, placed) =>
      withParts(context, await boot(context, dialect, placed), (connection) =>
        opencodeParts(context, placed, connection),
      ),
    readLog: async (context, session) => dialect.readLog(databaseOf(context), session),
    worker: opencodeWorker(dialect),
  })
}
