import { join } from 'node:path'
import type { AgentContext, LoggedEvent } from '../../core/host.ts'
import { readSessionLog } from '../kit/session-log.ts'
import { homeInUse } from './home.ts'
import { type CodexRecord, createMapper } from './records.ts'

export function readLog(context: AgentContext, session: string): Promise<LoggedEvent[]> {
  return readLogIn(homeInUse(context), session)
}

export function readLogIn(codexHome: string, session: string): Promise<LoggedEvent[]> {
  const map = createMapper(session)
  const root = join(codexHome, 'sessions')
  return readSessionLog<CodexRecord>(root, `-${session}.jsonl`, map)
}
