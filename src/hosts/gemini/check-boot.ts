import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { OpenedSession } from '../acp/launch.ts'
import type { Boot } from '../gemini-family/member.ts'
import { refuseFailedServers } from '../kit/mcp/index.ts'

const HOOKS_NOT_RUN = ['SessionStart', 'BeforeTool', 'AfterTool']

/** Under ACP, Gemini CLI holds back its warnings until it exits. This file gets them at once. */
export function debugLog(configDir: string): string {
  return join(configDir, 'debug.log')
}

/** Gemini CLI would run on without an extension, or an extension's MCP server, that failed to load. */
export async function checkBoot(session: OpenedSession, { configDir, extensions, hooks, warn }: Boot): Promise<void> {
  // It takes up a command only when all MCP servers have connected or failed.
  const listing = extensions.length > 0 ? await session.command('/extensions list') : ''
  const loaded: { name: string; hooks?: object }[] = listing.startsWith('[') ? JSON.parse(listing) : []
  const log = extensions.length > 0 && existsSync(debugLog(configDir)) ? readFileSync(debugLog(configDir), 'utf8') : ''
  const missing = extensions.find(({ name }) => !loaded.some((each) => each.name === name))
  if (missing) {
    const reason = log.split('\n').find((line) => line.includes(`Skipping extension in ${missing.path}: `))
    throw new Error(
      `Gemini CLI did not load the extension in ${missing.path}.\n${reason?.split(`${missing.path}: `)[1] ?? ''}`,
    )
  }
  refuseFailedServers([...new Set(log.match(/(?<=\[MCP error\] ).*?(?= (\w*Error|undefined)\b|$)/gm))])

  const given = [hooks, ...loaded.map((each) => each.hooks)].flatMap((each) => Object.keys(each ?? {}))
  const notRun = HOOKS_NOT_RUN.filter((event) => given.includes(event))
  if (notRun.length > 0) {
    warn(
      `Under ACP, Gemini CLI runs no hooks for ${notRun.join(' and ')}. To test those, make it a worker that runs \`gemini -p\`.`,
    )
  }
}
