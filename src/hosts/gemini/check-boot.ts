import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { OpenedSession } from '../acp/launch.ts'
import type { Boot, FamilyParts } from '../gemini-family/member.ts'
import { refuseFailedServers } from '../kit/mcp/index.ts'
import { type Extension, geminiParts } from './parts.ts'

const HOOKS_NOT_RUN = ['SessionStart', 'BeforeTool', 'AfterTool']

/** Under ACP, Gemini CLI holds back its warnings until it exits. This file gets them at once. */
export function debugLog(configDir: string): string {
  return join(configDir, 'debug.log')
}

/** Gemini CLI would run on without an extension, or an extension's MCP server, that failed to load. */
export async function checkBoot(session: OpenedSession, boot: Boot): Promise<FamilyParts> {
  const { configDir, extensions, hooks, warn } = boot
  const hasAny = existsSync(join(configDir, 'extensions'))
  // It takes up a command only when all MCP servers have connected or failed.
  const listing = hasAny ? await session.command('/extensions list') : ''
  const loaded: Extension[] = listing.startsWith('[') ? JSON.parse(listing) : []
  const log = hasAny && existsSync(debugLog(configDir)) ? readFileSync(debugLog(configDir), 'utf8') : ''
  const missing = extensions.find(({ name }) => !loaded.some((each) => each.name === name))
  if (missing) {
    const reason = log.split('\n').find((line) => line.includes(`Skipping extension in ${missing.path}: `))
    throw new Error(
      `Gemini CLI did not load the extension in ${missing.path}.\n${reason?.split(`${missing.path}: `)[1] ?? ''}`,
    )
  }
  refuseFailedServers([...new Set(log.match(/(?<=\[MCP error\] ).*?(?= (\w*Error|undefined)\b|$)/gm))])

  // A folder for several hosts has one file of hooks. Those that use Claude Code's variable are not meant for Gemini CLI.
  const ofExtensions = extensions.flatMap(({ parts }) =>
    parts.filter(({ kind, command }) => kind === 'hooks' && !command?.includes('CLAUDE_PLUGIN_ROOT')),
  )
  const given = [...Object.keys(hooks ?? {}), ...ofExtensions.map(({ name }) => name)]
  const notRun = HOOKS_NOT_RUN.filter((event) => given.includes(event))
  if (notRun.length > 0 && !boot.hasRunner) {
    warn(`Under ACP, Gemini CLI runs no hooks for ${notRun.join(' and ')}. To test those, give gemini() mode: 'print'.`)
  }
  return geminiParts(loaded, log, boot)
}
