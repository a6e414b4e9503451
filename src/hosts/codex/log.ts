import { existsSync } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import type { AgentContext, LoggedEvent } from '../host.ts'
import { readJsonLines } from '../jsonl.ts'
import { homeInUse } from './home.ts'
import { type CodexRecord, createMapper } from './records.ts'

async function findLog(context: AgentContext, session: string): Promise<string | undefined> {
  const root = join(homeInUse(context), 'sessions')
  const files = existsSync(root) ? await readdir(root, { recursive: true }) : []
  const file = files.find((name) => name.endsWith(`-${session}.jsonl`))
  return file && join(root, file)
}

export async function readLog(context: AgentContext, session: string): Promise<LoggedEvent[]> {
  const file = await findLog(context, session)
  const map = createMapper(session)
  const events: LoggedEvent[] = []
  if (file === undefined) return events
  await readJsonLines<CodexRecord>(file, (record) => {
    const event = map(record)
    if (event) events.push({ ...event, time: Date.parse(record.timestamp) })
  })
  return events
}
