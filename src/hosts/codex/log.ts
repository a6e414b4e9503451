import { join } from 'node:path'
import type { LoggedEvent } from '../../core/host.ts'
import { readSessionLog } from '../kit/session-log.ts'
import { type CodexRecord, createMapper } from './records.ts'

export function readLog(codexHome: string, session: string): Promise<LoggedEvent[]> {
  return readSessionLog<CodexRecord>(join(codexHome, 'sessions'), `-${session}.jsonl`, createMapper(session))
}
