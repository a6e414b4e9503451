import { existsSync } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import type { LoggedEvent } from '../../core/host.ts'
import { readJsonLines } from '../kit/jsonl.ts'
import type { DshRecord } from './native.ts'
import { createMapper, type Mapper } from './records.ts'

export interface Log {
  events: LoggedEvent[]
  /** dsh's own number for the last record. */
  lastSeq: number
}

export const LOG_ROW = 'session-persistence-jsonl'

export function dshHome(home: string): string {
  return join(home, '.dsh')
}

export function sessionsDir(home: string): string {
  return join(dshHome(home), 'sessions')
}

/** Where dsh writes its logs. An overlay row of the user's can move them. */
export function sessionsRoot(home: string, overlay: readonly object[] = []): string {
  const rows = overlay as readonly { id?: string; config?: { root?: string } }[]
  return rows.findLast(({ id, config }) => id === LOG_ROW && config)?.config?.root ?? sessionsDir(home)
}

/** Resolves with nothing for a session that has no log, which dsh only writes once there is something in it. */
export async function readLog(root: string, session: string, map: Mapper = createMapper()): Promise<Log | undefined> {
  const projects = existsSync(root) ? await readdir(root) : []
  const dir = projects.map((project) => join(root, project, session)).find((path) => existsSync(path))
  if (dir === undefined) return undefined
  const file = join(dir, 'session.jsonl')
  if (!existsSync(file)) {
    if (!existsSync(`${file}.zstd`)) return undefined
    throw new Error(
      "The session log is compressed. Give the overlay row session-persistence-jsonl compression: 'none'.",
    )
  }
  const log: Log = { events: [], lastSeq: -1 }
  await readJsonLines<DshRecord>(file, (record) => {
    log.lastSeq = record.seq ?? log.lastSeq
    const event = map(session, record)
    if (event) log.events.push({ ...event, time: record.time })
  })
  return log
}
