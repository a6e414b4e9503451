import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { AgentContext, LoggedEvent } from '../../core/host.ts'
import { readJsonLines } from '../kit/jsonl.ts'
import { isMoved, userPath } from '../kit/user-env.ts'
import { CLEAR_ENTRY } from './clear.ts'
import { type ClaudeRecord, createMapper } from './records.ts'

export const PROJECT = 'troupe'

export function configDir(context: AgentContext): string {
  const ours = join(context.dir, 'claude')
  if (!isMoved(context, 'CLAUDE_CONFIG_DIR', ours)) return ours
  return userPath(context, 'CLAUDE_CONFIG_DIR') ?? join(userPath(context, 'HOME') ?? context.home, '.claude')
}

// Claude Code takes a name for the project's folder only together with CLAUDE_CONFIG_DIR.
function projectName({ cwd, userEnv }: AgentContext): string {
  const env = { CLAUDE_CONFIG_DIR: 'set', CLAUDE_CODE_PROJECT_DIR_NAME: PROJECT, ...userEnv }
  return (env.CLAUDE_CONFIG_DIR && env.CLAUDE_CODE_PROJECT_DIR_NAME) || cwd.replace(/[^a-zA-Z0-9]/g, '-')
}

export function logFile(context: AgentContext, session: string): string {
  return join(configDir(context), 'projects', projectName(context), `${session}.jsonl`)
}

export async function readLog(context: AgentContext, session: string): Promise<LoggedEvent[]> {
  const file = logFile(context, session)
  const map = createMapper()
  const events: LoggedEvent[] = []
  if (!existsSync(file)) return events
  await readJsonLines<ClaudeRecord>(file, (record) => {
    for (const event of map(session, record)) events.push({ ...event, time: Date.parse(record.timestamp ?? '') })
  })
  const isOfClear = (event?: LoggedEvent): boolean => event?.type === 'message.user' && CLEAR_ENTRY.test(event.text)
  return isOfClear(events[0]) && isOfClear(events[1]) ? events.slice(2) : events
}
