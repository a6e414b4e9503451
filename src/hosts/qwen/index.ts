import type { LlmRequest } from '../../../mock-llm/index.ts'
import type { McpHost } from '../../core/host.ts'
import type { AcpApi } from '../acp/launch.ts'
import { defineFamilyHost } from '../gemini-family/host.ts'
import type { FamilyMember, FamilyOptions } from '../gemini-family/member.ts'
import { readSessionLog } from '../kit/session-log.ts'
import { checkBoot } from './check-boot.ts'
import { COMMAND_LINE } from './command-line.ts'
import { endSession } from './end-session.ts'
import { HOOK_RULES } from './hook-rules.ts'
import { qwenLayout } from './layout.ts'
import { withSkills } from './parts.ts'
import { qwenProgram } from './program.ts'
import { toEvents } from './records.ts'
import { cacheSchemas } from './schema-tuning.ts'
import { mcpTool } from './tool-name.ts'

export type { HookGroup } from '../kit/extensions.ts'
export type { McpServer } from '../kit/mcp/index.ts'
export type { AcpApi, FamilyOptions as QwenOptions }

/** Each kind of side request, by the words that its instructions begin with. */
const SIDE_REQUESTS = {
  compaction: /^You are the component that summarizes a conversation/,
  title: /^Generate a concise, sentence-case title/,
  permission: /^You are a security classifier/,
  memory: /^You are (now acting as the managed memory|selecting memories)/,
  'web-fetch': /^Extract and summarize the requested information/,
}

const QWEN: FamilyMember = {
  program: qwenProgram,
  homeVariable: 'QWEN_HOME',
  systemVariables: ['QWEN_CODE_SYSTEM_SETTINGS_PATH', 'QWEN_CODE_SYSTEM_DEFAULTS_PATH'],
  configFolder: '.',
  logFolder: 'projects',
  settings: {
    security: { auth: { selectedType: 'openai' } },
    privacy: { usageStatisticsEnabled: false },
    telemetry: { enabled: false },
    general: { enableAutoUpdate: false, preventSystemSleep: false },
    // These ask the model more after a turn has ended.
    memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false, enableAutoSkill: false },
    ui: { enableFollowupSuggestions: false },
    // In the default mode, `auto`, the model is asked whether a call may run. With tool search, no MCP tool is offered.
    tools: { approvalMode: 'default', toolSearch: { enabled: false } },
    model: {
      name: 'mock',
      // biome-ignore lint/suspicious/noTemplateCurlyInString: Qwen Code fills it in
      generationConfig: { maxRetries: 0, customHeaders: { 'x-qwen-session-id': '${session_id}' } },
    },
    outboundCorrelation: { allowDynamicHeaderValues: true },
  },
  env: (llmUrl) => ({
    OPENAI_API_KEY: 'dummy',
    OPENAI_BASE_URL: `${llmUrl}/v1`,
    QWEN_CODE_NO_RELAUNCH: 'true',
    QWEN_USAGE_STATISTICS_ENABLED: 'false',
    QWEN_CODE_DISABLE_PRECONNECT: '1',
    // MCP servers are connected before the first prompt.
    QWEN_CODE_LEGACY_MCP_BLOCKING: '1',
  }),
  live: { format: 'openai-chat' },
  llm: {
    sideRequest: ({ system, text }: LlmRequest) =>
      Object.entries(SIDE_REQUESTS).find(([, start]) => start.test(system) || start.test(text))?.[0],
    sideReplies: { compaction: '<state_snapshot>The conversation so far was part of a test.</state_snapshot>' },
    ignoreText: /<system-reminder>.*?<\/system-reminder>\n*|\(attached media from previous tool call\)\n*/gs,
  },
  mcpTool,
  mcpClient: { pages: 'until-empty-cursor', signalsDescendants: true },
  sendsNotices: true,
  readLog: (logDir, session) => readSessionLog(logDir, `${session}.jsonl`, toEvents),
  // It writes its log in the background, and finishes that before it answers this.
  flushLog: ({ request, sessionId }) => request('qwen/control/session/turn_status', { sessionId }),
  layout: qwenLayout,
  withSkills,
  compaction: {
    command: '/compress',
    hasWorked(said) {
      const [, before, after] = /compressed \(~?(\d+) -> ~?(\d+)/.exec(said) ?? []
      return Number(after) < Number(before)
    },
  },
  clearing: {
    commands: ['/clear', '/reset', '/new'],
    async readSession({ command }) {
      const status = await command('/status')
      const [id] = /(?<=Session:\W*)[\da-f-]{36}/i.exec(status) ?? []
      if (id) return id
      throw new Error(`Qwen Code's /status names no session: ${status}`)
    },
  },
  checkBoot,
  endSession,
  tune: cacheSchemas,
  hookRules: HOOK_RULES,
  worker: { ...COMMAND_LINE, finalTools: ['structured_output'] },
  nameSession: () => ({}),
}

/**
 * Alibaba's Qwen Code, through the Agent Client Protocol.
 *
 * @example
 * const host = qwen({ plugins: ['./my-extension'] })
 */
export function qwen(options: FamilyOptions = {}): McpHost<AcpApi> {
  return defineFamilyHost(QWEN, options)
}
