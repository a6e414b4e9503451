import { existsSync } from 'node:fs'
import type { LoggedEvent } from '../../core/host.ts'
import type { EventInit } from '../../events/types.ts'
import type { Json, NativeEvent } from './native.ts'

export function userMessage(text: string, synthetic: boolean, metadata: Record<string, unknown> = {}): EventInit {
  const { source, ...rest } = metadata
  const named = typeof source === 'string'
  const details = named ? rest : metadata
  return {
    type: 'message.user',
    text,
    source: named ? source : synthetic ? 'synthetic' : 'user',
    ...(Object.keys(details).length > 0 && { details }),
  }
}

export function permissionEvents({ name, data }: NativeEvent): EventInit[] {
  if (name === 'permission.asked')
    return [{ type: 'permission.ask', id: data.id, tool: data.action ?? data.permission, details: data }]
  if (name === 'permission.replied')
    return [{ type: 'permission.reply', id: data.requestID, allowed: data.reply !== 'reject' }]
  return []
}

/** A message's parts are stored by position, so the calls and results of tools that ran together need sorting. */
export function inOrder(events: LoggedEvent[]): LoggedEvent[] {
  return events.sort((one, other) => one.time - other.time)
}

/** Rows whose JSON columns are still text. */
export function query(database: string, sql: string, session: string): Json[] {
  if (!existsSync(database)) return []
  // On demand, because loading it prints a warning on some versions of Node.
  const { DatabaseSync } = process.getBuiltinModule('node:sqlite')
  const connection = new DatabaseSync(database, { readOnly: true, timeout: 5000 })
  try {
    return connection.prepare(sql).all(session)
  } finally {
    connection.close()
  }
}
