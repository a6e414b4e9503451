import { sessionFromHeaders } from '../../../mock-llm/internal.ts'
import { aFunction, arrayOf, checkOptions } from '../../base/options.ts'
import { isRecord } from '../../base/values.ts'
import { type McpHost, PROVIDER_NAMES } from '../../core/host.ts'
import { locate } from '../install/program.ts'
import { defineInstalledHost } from '../kit/installed-host.ts'
import { MCP_RULES } from '../kit/mcp/index.ts'
import { withParts } from '../kit/parts/index.ts'
import { checkPlugins, HOST_RULES, TUI_RULES } from '../kit/plugins.ts'
import { explainBoot } from './boot-failure.ts'
import { boot, type PiApi, type PiOptions } from './launch.ts'
import { piLayout } from './layout.ts'
import { readLog } from './log.ts'
import { mcpTool } from './mcp.ts'
import { piParts, withSkills } from './parts.ts'
import { piProgram } from './program.ts'
import { SESSION_HEADER } from './provider.ts'
import { piWorker, whyNoWorker } from './worker.ts'

export type { PiDialog } from './dialogs.ts'
export type { PiApi, PiOptions } from './launch.ts'
export type { PiNative } from './native.ts'

/**
 * The pi coding agent.
 *
 * @example
 * const host = pi({ plugins: ['./src/extension.ts'] })
 */
export function pi(options: PiOptions = {}): McpHost<PiApi> {
  checkOptions('pi()', options, {
    ...HOST_RULES,
    ...TUI_RULES,
    ...MCP_RULES,
    args: arrayOf('strings', (item) => typeof item === 'string'),
    answerDialog: aFunction,
  })
  checkPlugins('pi()', options.plugins)
  if (options.plugins?.some((entry) => isRecord(entry) && entry.config !== undefined)) {
    throw new TypeError("pi(): pi hands no `config` to an extension. Use `env`, `args` or the agent's `files`.")
  }
  return defineInstalledHost('pi()', options, {
    name: 'pi',
    neverErrors: { hook: "its hooks are functions of a plugin, so their errors are the plugin's" },
    neverLogs: ['hook'],
    unsupported: whyNoWorker(options),
    locate: () => locate(piProgram, options),
    explainBoot,
    mcpTool,
    mcpClient: { pages: 'until-empty-cursor', lacksSse: true, messageLimit: 16 * 1024 * 1024 },
    live: { format: 'openai-chat', providers: PROVIDER_NAMES },
    llm: {
      // A provider that an extension registers may name the session in a header of the usual form.
      sessionOf: (request) => request.headers[SESSION_HEADER] ?? sessionFromHeaders(request),
      sideRequest: ({ system }) =>
        system.startsWith('You are a context summarization assistant') ? 'compaction' : undefined,
    },
    reuse: { options },
    layout: piLayout,
    install: withSkills,
    boot: async (context, placed, isAhead) =>
      withParts(context, await boot(context, placed, isAhead), (connection) => piParts(context, placed, connection)),
    readLog: (context, session, { args }) => readLog(context, session, args),
    worker: piWorker,
  })
}
