import { aBoolean, arrayOf, aString } from '../../base/options.ts'
import { isRecord } from '../../base/values.ts'
import type { McpHost } from '../../core/host.ts'
import { locate } from '../install/program.ts'
import { checkExtensionOptions } from '../kit/extensions.ts'
import { defineInstalledHost } from '../kit/installed-host.ts'
import { pluginFolders } from '../kit/mcp/declared.ts'
import { CLEAR_TEXT } from './clear.ts'
import type { ClaudeCodeOptions } from './command.ts'
import { HOOKS } from './hooks.ts'
import { installPlugins } from './install.ts'
import { SIDE_REPLIES, sideRequestOfTui } from './interactive.ts'
import { type ClaudeCodeApi, launch, UNSUPPORTED } from './launch.ts'
import { claudeCodeLayout } from './layout.ts'
import { configDir, readLog } from './log.ts'
import { mcpTool, serversOfPlugin } from './mcp.ts'
import { claudeCodeProgram } from './program.ts'
import { sessionOfSubagent } from './subagents.ts'
import { claudeCodeWorker } from './worker.ts'

export type { HookGroup } from '../kit/extensions.ts'
export type { McpServer } from '../kit/mcp/index.ts'
export type { ClaudeCodeOptions } from './command.ts'
export type { ClaudeCodeApi } from './launch.ts'

const NO_PEER_WORKERS = "`peers` shares a part of the config folder, and a worker's is for its caller to choose"
const BOILERPLATE = /<system-reminder>.*?<\/system-reminder>\n*|\[Request interrupted by user[^\]]*\]\n*/s

/**
 * Anthropic's Claude Code, through its stream-json mode.
 *
 * @example
 * const host = claudeCode({ plugins: ['./my-plugin'], allowedTools: ['Bash(echo *)'] })
 */
export function claudeCode(options: ClaudeCodeOptions = {}): McpHost<ClaudeCodeApi> {
  checkExtensionOptions('claudeCode()', options, {
    allowedTools: arrayOf('permission rules', aString[1]),
    peers: aBoolean,
    settings: ['an object with the keys of settings.json', isRecord],
  })
  return defineInstalledHost('claudeCode()', options, {
    name: 'claude-code',
    hooks: HOOKS,
    unsupported: options.peers ? { ...UNSUPPORTED, spawnedBy: NO_PEER_WORKERS } : UNSUPPORTED,
    locate: () => locate(claudeCodeProgram, options),
    mcpTool,
    bundledServers: () => pluginFolders(options.plugins).flatMap(serversOfPlugin),
    mcpClient: { pages: 'until-empty-cursor' },
    live: { format: 'anthropic-messages' },
    llm: {
      sessionOf: ({ headers }) => {
        const { 'x-claude-code-session-id': main, 'x-claude-code-agent-id': subagent } = headers
        return subagent ? sessionOfSubagent(main, subagent) : main
      },
      sideRequest: (request) =>
        request.text.includes('Your task is to create a detailed summary of the conversation')
          ? 'compaction'
          : sideRequestOfTui(request),
      sideReplies: SIDE_REPLIES,
      ignoreText: new RegExp(`${BOILERPLATE.source}|${CLEAR_TEXT.source}`, 'gs'),
    },
    reuse: { options },
    layout: claudeCodeLayout,
    install: installPlugins,
    boot: async (context, placed) => () => launch(context, placed),
    canPreboot: false,
    readLog: (context, session) => readLog(configDir(context), session),
    worker: claudeCodeWorker,
  })
}
