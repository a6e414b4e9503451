import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { AgentContext, LoggedEvent } from '../host.ts'
import { readJsonLines } from '../jsonl.ts'
import { type ClaudeRecord, createMapper } from './records.ts'

export const PROJECT = 'troupe'

export function configDir({ dir }: AgentContext): string {
  return join(dir, 'claude')
}

export function logFile(context: AgentContext, session: string): string {
  return join(configDir(context), 'projects', PROJECT, `${session}.jsonl`)
}

export async function readLog(context: AgentContext, session: string): Promise<LoggedEvent[]> {
  const file = logFile(context, session)
  const map = createMapper()
  const events: LoggedEvent[] = []
  if (!existsSync(file)) return events
  await readJsonLines<ClaudeRecord>(file, (record) => {
    for (const event of map(session, record)) events.push({ ...event, time: Date.parse(record.timestamp ?? '') })
  })
  return events
}
