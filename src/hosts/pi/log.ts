import { existsSync } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import type { AgentContext, LoggedEvent } from '../host.ts'
import { readJsonLines } from '../jsonl.ts'
import { entryEvents } from './messages.ts'
import type { PiEntry } from './native.ts'

export function sessionsDir({ dir }: Pick<AgentContext, 'dir'>): string {
  return join(dir, 'sessions')
}

/** Empty before the first turn, which is when pi starts to write. */
export async function readLog(context: Pick<AgentContext, 'dir'>, session: string): Promise<LoggedEvent[]> {
  const dir = sessionsDir(context)
  const file = (existsSync(dir) ? await readdir(dir) : []).find((name) => name.endsWith(`_${session}.jsonl`))
  const events: LoggedEvent[] = []
  if (file === undefined) return events
  await readJsonLines<PiEntry>(join(dir, file), (entry) => {
    for (const event of entryEvents(entry)) {
      events.push({ ...event, session, raw: entry, time: Date.parse(entry.timestamp) })
    }
  })
  return events
}
