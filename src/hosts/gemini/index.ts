import { randomUUID } from 'node:crypto'
import { writeFile } from 'node:fs/promises'
import type { LlmRequest } from '../../../mock-llm/index.ts'
import { flagValue, hasFlag } from '../../base/flags.ts'
import { oneOf } from '../../base/options.ts'
import { ownFile } from '../../base/own-file.ts'
import type { McpHost } from '../../core/host.ts'
import { expectServersToEnd } from '../acp/closing.ts'
import type { AcpApi } from '../acp/launch.ts'
import { defineFamilyHost } from '../gemini-family/host.ts'
import type { FamilyMember, FamilyOptions } from '../gemini-family/member.ts'
import { readSessionLog } from '../kit/session-log.ts'
import { checkBoot, debugLog } from './check-boot.ts'
import { COMMAND_LINE } from './command-line.ts'
import { HOOK_RULES } from './hook-rules.ts'
import { geminiLayout } from './layout.ts'
import { withSkills } from './parts.ts'
import { geminiProgram } from './program.ts'
import { BOILERPLATE, createMapper, unwrap } from './records.ts'

export type { HookGroup } from '../kit/extensions.ts'
export type { McpServer } from '../kit/mcp/index.ts'
export type { AcpApi }

export interface GeminiOptions extends FamilyOptions {
  /** `'print'` runs Gemini CLI anew for each prompt, which is slower but runs commands and tool hooks. Default `'acp'`. */
  mode?: 'acp' | 'print'
}

/** Each kind of side request, by the words that its instructions begin with. */
const SIDE_REQUESTS = {
  routing: /^You are a specialized Task Routing AI/,
  compaction: /^You are a specialized system component responsible for distilling chat history/,
  'loop-check': /^You are a diagnostic agent that determines whether/,
  'edit-fix': /^You are an expert code-editing assistant/,
  summary: /^Summarize the (following tool output to be|user's primary intent)/,
}

const GEMINI: FamilyMember = {
  program: geminiProgram,
  homeVariable: 'GEMINI_CLI_HOME',
  trustVariable: 'GEMINI_CLI_TRUST_WORKSPACE',
  systemVariables: ['GEMINI_CLI_SYSTEM_SETTINGS_PATH', 'GEMINI_CLI_SYSTEM_DEFAULTS_PATH'],
  configFolder: '.gemini',
  logFolder: 'tmp',
  settings: {
    security: { auth: { selectedType: 'gemini-api-key' } },
    // With the default, `auto`, each prompt starts with a request that picks a model.
    model: { name: 'gemini-2.5-pro' },
    privacy: { usageStatisticsEnabled: false },
    telemetry: { enabled: false },
    general: {
      enableAutoUpdate: false,
      enableAutoUpdateNotification: false,
      maxAttempts: 1,
      // The clean-up at each start deletes every session in which nothing has been said, even that of a running launch.
      sessionRetention: { enabled: false },
    },
  },
  env: (llmUrl, configDir) => ({
    GEMINI_API_KEY: 'dummy',
    GOOGLE_GEMINI_BASE_URL: llmUrl,
    GEMINI_CLI_TRUST_WORKSPACE: 'true',
    GEMINI_CLI_NO_RELAUNCH: 'true',
    GEMINI_DEBUG_LOG_FILE: debugLog(configDir),
  }),
  live: { format: 'gemini' },
  llm: {
    sideRequest: ({ system, text }: LlmRequest) =>
      Object.entries(SIDE_REQUESTS).find(([, start]) => start.test((system || text).trimStart()))?.[0],
    // It asks again until the reply is JSON of the form that it wants.
    sideReplies: {
      routing: JSON.stringify({ reasoning: '', model_choice: 'pro', complexity_reasoning: '', complexity_score: 100 }),
      'loop-check': JSON.stringify({ unproductive_state_analysis: '', unproductive_state_confidence: 0 }),
      'edit-fix': JSON.stringify({ explanation: 'No fix.', search: '', replace: '', noChangesRequired: false }),
    },
    ignoreText: BOILERPLATE,
  },
  mcpClient: { pages: 'first' },
  mcpTool(server, tool) {
    const name = `${server}_${tool}`.replace(/^(mcp_)?/, 'mcp_').replace(/[^\w.:-]/g, '_')
    return name.length > 63 ? `${name.slice(0, 30)}...${name.slice(-30)}` : name
  },
  readResult: (output) => ({ ...output, text: unwrap(output.text) }),
  readLog: (logDir, session) => readSessionLog(logDir, `-${session.slice(0, 8)}.jsonl`, createMapper(session)),
  // It reports the install of an extension whatever its settings say.
  harmlessAddresses: ['play.googleapis.com:443'],
  layout: geminiLayout,
  withSkills,
  checkBoot,
  // It has no request that closes a session, and starts all MCP servers again for the next.
  async endSession(_, { mcp }, configDir) {
    await mcp.stopServers('seen')
    await expectServersToEnd(mcp)
    // The check of the next session would take this test's errors for its own.
    await writeFile(debugLog(configDir), '')
  },
  hookRules: HOOK_RULES,
  worker: COMMAND_LINE,
  nameSession(args, { GEMINI_CLI_CUSTOM_HEADERS: callers }) {
    const given = flagValue(args, '--session-id') ?? flagValue(args, '--resume', '-r')?.match(/^[\da-f-]{36}$/)?.[0]
    if (!given && hasFlag(args, '--resume', '-r', '--session-file', '--acp', '--experimental-acp')) return undefined
    const id = given ?? randomUUID()
    const headers = [callers ?? [], `x-gemini-session-id:${id}`].flat().join(',')
    return { args: given ? [] : [`--session-id=${id}`], env: { GEMINI_CLI_CUSTOM_HEADERS: headers } }
  },
}

/**
 * Google's Gemini CLI, through the Agent Client Protocol.
 *
 * @example
 * const host = gemini({ plugins: ['./my-extension'] })
 */
export function gemini(options: GeminiOptions = {}): McpHost<AcpApi> {
  const runner = options?.mode === 'print' ? ownFile('print-runner', import.meta.url) : undefined
  return defineFamilyHost({ ...GEMINI, runner }, options, { mode: oneOf('acp', 'print') })
}
