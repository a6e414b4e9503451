import { existsSync } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import type { LoggedEvent } from '../../core/host.ts'
import type { EventInit } from '../../events/types.ts'
import { readJsonLines } from './jsonl.ts'

/** The events of the JSON-lines log under `root` whose path has that ending. Empty until the host has written it. */
export async function readSessionLog<T extends { timestamp?: string }>(
  root: string,
  ending: string,
  toEvents: (record: T) => readonly EventInit[],
): Promise<LoggedEvent[]> {
  const file = (existsSync(root) ? await readdir(root, { recursive: true }) : []).find((path) => path.endsWith(ending))
  const events: LoggedEvent[] = []
  if (file === undefined) return events
  await readJsonLines<T>(join(root, file), (record) => {
    for (const event of toEvents(record)) events.push({ ...event, time: Date.parse(record.timestamp ?? '') })
  })
  return events
}
