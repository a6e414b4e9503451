// Claude Code has no request for a new session, so a kept process gets the command that a person would type.
import { randomUUID } from 'node:crypto'
import type { StreamRecord } from './records.ts'

/** What `/clear` leaves at the start of the next session: in its first request as one text, and in its log as several. */
export const CLEAR_TEXT =
  /<local-command-caveat>[^<]*<\/local-command-caveat>\s*<command-name>\/clear<.*?<\/local-command-stdout>\n*/s
export const CLEAR_ENTRY = /^<(local-command-caveat>|command-name>\/clear<)/

interface ClearRecord extends StreamRecord {
  session_id?: string
  hook_event?: string
}

export interface Clearing {
  /** The message to send. */
  prompt: object
  /** Takes each record of the stream until `done` resolves. */
  onRecord(record: ClearRecord): void
  /** The new session, and the records of its `SessionStart` hooks. */
  done: Promise<{ session: string; records: StreamRecord[] }>
}

export function startClearing(oldSession: string, onHookOfOld: (record: StreamRecord) => void): Clearing {
  const uuid = randomUUID()
  const done = Promise.withResolvers<Awaited<Clearing['done']>>()
  const records: StreamRecord[] = []
  let isComplete = false
  return {
    prompt: { type: 'user', uuid, message: { role: 'user', content: '/clear' } },
    done: done.promise,
    onRecord(record) {
      const { session_id: session = oldSession, hook_event: hook, subtype, state } = record
      if (hook === 'SessionStart') records.push(record)
      else if (hook) onHookOfOld(record)
      isComplete ||= record.command_uuid === uuid && state !== 'queued' && state !== 'started'
      if (!isComplete || subtype !== 'session_state_changed' || state !== 'idle') return
      if (session === oldSession) done.reject(new Error('Claude Code did not start a new session for /clear.'))
      else done.resolve({ session, records })
    },
  }
}
