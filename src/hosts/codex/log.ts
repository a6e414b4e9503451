import { join } from 'node:path'
import type { LoggedEvent } from '../../core/host.ts'
import { readSessionLog } from '../kit/session-log.ts'
import { type CodexRecord, createMapper } from './records.ts'

export async function readLog(codexHome: string, session: string): Promise<LoggedEvent[]> {
  const read = (folder: string): Promise<LoggedEvent[]> =>
    readSessionLog<CodexRecord>(join(codexHome, folder), `-${session}.jsonl`, createMapper(session))
  // A thread is archived when its agent moves on to another.
  return [...(await read('sessions')), ...(await read('archived_sessions'))]
}
