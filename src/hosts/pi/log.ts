import { existsSync, readdirSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { readStart } from '../../base/json-lines.ts'
import type { AgentContext, LoggedEvent } from '../../core/host.ts'
import type { EventInit } from '../../events/types.ts'
import { readSessionLog } from '../kit/session-log.ts'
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
export async function readLog(context: Context, session: string, args?: readonly string[]): Promise<LoggedEvent[]> {
  const dir = sessionsDir(context, args)
  const events = await readLogIn(dir, session)
  const child = events.length === 0 && findChildLog(dir, session)
  return child ? readChildLog(child, session) : events
}

/** An extension names its children's logs as it likes, so this looks at the first line of each. */
export function findChildLog(dir: string, session: string): string | undefined {
  const files = existsSync(dir) ? readdirSync(dir, { recursive: true, encoding: 'utf8' }) : []
  const isOfSession = (file: string): boolean => {
    const start = file.endsWith('.jsonl') && existsSync(file) ? readStart(file) : ''
    return start.startsWith('{"type":"session"') && start.includes(`"id":${JSON.stringify(session)}`)
  }
  return files.map((file) => join(dir, file)).find(isOfSession)
}

/** Without what a child that was forked from its parent has inherited, which is older than its log's first line. */
export async function readChildLog(file: string, session: string): Promise<LoggedEvent[]> {
  const created = Date.parse(/"timestamp":"(.*?)"/.exec(readStart(file))?.[1] ?? '')
  const events = await readSessionLog(dirname(file), basename(file), toEvents(session))
  return events.filter(({ time }) => !(time < created))
}

function toEvents(session: string): (entry: PiEntry) => EventInit[] {
  return (entry) => entryEvents(entry).map((event) => ({ ...event, session, raw: entry }))
}

export function readLogIn(dir: string, session: string): Promise<LoggedEvent[]> {
  return readSessionLog(dir, `_${session}.jsonl`, toEvents(session))
}
