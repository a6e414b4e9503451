import { existsSync } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import type { AgentContext, LoggedEvent } from '../host.ts'
import { readJsonLines } from '../jsonl.ts'
import { entryEvents } from './messages.ts'
import type { PiEntry } from './native.ts'

type Context = Pick<AgentContext, 'dir' | 'home' | 'cwd' | 'userEnv'>

/** Where pi writes its logs. As in pi, the user's `--session-dir` wins over the user's variable. */
export function sessionsDir(context: Context, args: readonly string[] = []): string {
  const flag = args.lastIndexOf('--session-dir')
  const given = flag === -1 ? context.userEnv?.PI_CODING_AGENT_SESSION_DIR : args[flag + 1]
  return given ? resolveAsPi(context, given) : join(context.dir, 'sessions')
}

/** pi reads a leading `~` as the home. */
export function resolveAsPi({ home, cwd, userEnv }: Context, path: string): string {
  return resolve(
    cwd,
    path.replace(/^~(?=$|\/)/, () => userEnv?.HOME ?? home),
  )
}

/** Empty before the first turn, which is when pi starts to write. */
export async function readLog(context: Context, session: string, args?: readonly string[]): Promise<LoggedEvent[]> {
  const dir = sessionsDir(context, args)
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
