import { aBoolean, arrayOf, checkOptions, oneOf } from '../../base/options.ts'
import { isRecord } from '../../base/values.ts'
import { type McpHost, PROVIDER_NAMES } from '../../core/host.ts'
import { locate } from '../install/program.ts'
import { defineInstalledHost } from '../kit/installed-host.ts'
import { MCP_RULES } from '../kit/mcp/index.ts'
import { withParts } from '../kit/parts/index.ts'
import { checkPlugins, HOST_RULES } from '../kit/plugins.ts'
import type { DshApi } from './api.ts'
import { explainBoot } from './boot-failure.ts'
import { boot, type DshOptions, UNSUPPORTED } from './launch.ts'
import { llm } from './llm.ts'
import { readLog, sessionsRoot } from './log.ts'
import { mcpTool } from './mcp.ts'
import { dshParts, withSkills } from './parts.ts'
import { DEFAULT_PROFILE } from './profiles.ts'
import { dshProgram } from './program.ts'

export type { DshApi } from './api.ts'
export type { DshOptions } from './launch.ts'
export type { DshNative } from './native.ts'

/**
 * DeepSeek Harness.
 *
 * @example
 * const host = dsh({ plugins: ['./lib/intercom.js'] })
 */
export function dsh(options: DshOptions = {}): McpHost<DshApi> {
  checkOptions('dsh()', options, {
    ...HOST_RULES,
    ...MCP_RULES,
    mode: oneOf('headless', 'web'),
    profile: oneOf('stock', 'lean', 'minimal'),
    overlay: arrayOf(
      'rows with an `id` or an `insert` list',
      (row) => isRecord(row) && (typeof row.id === 'string' || Array.isArray(row.insert)),
    ),
  })
  checkPlugins('dsh()', options.plugins, {
    allowBuild: aBoolean,
    config: ['left out: an installed plugin brings its own row, which `overlay: [{ id, config }]` sets', () => false],
  })
  if (options.mode === 'web' && options.profile === 'minimal') {
    throw new TypeError("dsh(): the web app needs rows that the profile 'minimal' leaves out. Use 'lean' or 'stock'.")
  }
  return defineInstalledHost('dsh()', options, {
    name: 'dsh',
    neverErrors: { hook: "its hooks are functions of a plugin, so their errors are the plugin's" },
    neverLogs: ['native', 'hook'],
    unsupported: UNSUPPORTED,
    locate: () => locate(dshProgram, options),
    explainBoot: (stderr) => explainBoot(stderr, options.profile ?? DEFAULT_PROFILE),
    mcpTool,
    mcpClient: { pages: 'until-empty-cursor', lacksSse: true },
    live: { format: 'openai-chat', providers: PROVIDER_NAMES },
    llm,
    reuse: { options },
    install: withSkills,
    boot: async (context, placed) =>
      withParts(context, await boot(context, placed), (connection) => dshParts(context, placed, connection)),
    readLog: async ({ home }, session, { overlay }) =>
      (await readLog(sessionsRoot(home, overlay), session))?.events ?? [],
  })
}
