import { join, resolve } from 'node:path'
import type { AgentContext, LoggedEvent } from '../../core/host.ts'
import { readSessionLog } from '../session-log.ts'
import { entryEvents } from './messages.ts'
import type { PiEntry } from './native.ts'

type Context = Pick<AgentContext, 'dir' | 'home' | 'cwd' | 'userEnv' | 'userArgs'>

/** Where pi writes its logs. As in pi, the user's `--session-dir` wins over the user's variable. */
export function sessionsDir(context: Context, hostArgs: readonly string[] = []): string {
  const args = [...hostArgs, ...(context.userArgs ?? [])]
  const flag = args.lastIndexOf('--session-dir')
  const given = flag === -1 ? context.userEnv?.PI_CODING_AGENT_SESSION_DIR : args[flag + 1]
  return given ? resolveAsPi(context, given) : join(context.dir, 'sessions')
}

/** pi reads a leading `~` as the home. */
export function resolveAsPi({ home, cwd, userEnv }: Context, path: string): string {
  const expanded = path.replace(/^~(?=$|\/)/, () => userEnv?.HOME ?? home)
  return resolve(cwd, expanded)
}

/** Empty before the first turn, which is when pi starts to write. */
export function readLog(context: Context, session: string, args?: readonly string[]): Promise<LoggedEvent[]> {
  return readLogIn(sessionsDir(context, args), session)
}

export function readLogIn(dir: string, session: string): Promise<LoggedEvent[]> {
  return readSessionLog<PiEntry>(dir, `_${session}.jsonl`, (entry) =>
    entryEvents(entry).map((event) => ({ ...event, session, raw: entry })),
  )
}
