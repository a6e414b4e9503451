import { join } from 'node:path'
import type { AgentContext, LoggedEvent } from '../../core/host.ts'
import { readSessionLog } from '../kit/session-log.ts'
import { configFolder, isMoved } from '../kit/user-env.ts'
import { CLEAR_ENTRY } from './clear.ts'
import { type ClaudeRecord, createMapper } from './records.ts'

export const PROJECT = 'troupe'

export function configDir(context: AgentContext): string {
  const ours = join(context.dir, 'claude')
  return isMoved(context, 'CLAUDE_CONFIG_DIR', ours) ? configFolder(context, 'CLAUDE_CONFIG_DIR', '.claude') : ours
}

// Claude Code takes a name for the project's folder only together with CLAUDE_CONFIG_DIR.
function projectName({ cwd, userEnv }: AgentContext): string {
  const env = { CLAUDE_CONFIG_DIR: 'set', CLAUDE_CODE_PROJECT_DIR_NAME: PROJECT, ...userEnv }
  return (env.CLAUDE_CONFIG_DIR && env.CLAUDE_CODE_PROJECT_DIR_NAME) || cwd.replace(/[^a-zA-Z0-9]/g, '-')
}

export function logFile(context: AgentContext, session: string): string {
  return join(configDir(context), 'projects', projectName(context), `${session}.jsonl`)
}

export async function readLog(
  configDir: string,
  session: string,
  onRecord?: (record: ClaudeRecord) => void,
): Promise<LoggedEvent[]> {
  const map = createMapper()
  const projects = join(configDir, 'projects')
  const events = await readSessionLog<ClaudeRecord>(projects, `${session}.jsonl`, (record) => {
    onRecord?.(record)
    return map(session, record)
  })
  const isOfClear = (event?: LoggedEvent): boolean => event?.type === 'message.user' && CLEAR_ENTRY.test(event.text)
  return isOfClear(events[0]) && isOfClear(events[1]) ? events.slice(2) : events
}
