import { formatValue } from '../../base/format.ts'
import { parseJsonLine } from '../../base/json-lines.ts'
import { arrayOf, aString, checkOptions } from '../../base/options.ts'
import type { RunOutput } from './inside/protocol.ts'
import type { Json } from './native.ts'

/** `agent.api` of an opencode agent. Records have the shape of its version. `session` is the main one by default. */
export interface OpencodeApi {
  /** The whole history, oldest first. */
  messages(session?: string): Promise<Json[]>
  /** What waits to be delivered. v2 only. */
  inbox(session?: string): Promise<Json[]>
  children(session?: string): Promise<Json[]>
  commands(): Promise<Json[]>
  /** Each has `id` and `state.status`. v1 lists only the plugins under test. */
  plugins(): Promise<Json[]>
  /** Runs a slash command in the main session, and resolves when that is idle. */
  command(name: string, text?: string): Promise<void>
  /** Runs the `run --format json` client against this server. */
  run(text: string, options?: RunOptions): Promise<RunResult>
  /** An authenticated request. Resolves with the parsed body, and rejects unless the status is 2xx. */
  request(method: string, path: string, body?: unknown): Promise<Json>
  /** Both change at a restart. The user name is `opencode`. */
  server(): Promise<{ url: string; password: string }>
}

interface RunOptions {
  /** The session to go on with. By default the client makes a new one. */
  session?: string
  /** More arguments for `run`. */
  args?: readonly string[]
}

interface RunResult {
  /** The last thing that the model said, or `''`. */
  text: string
  session?: string
  /** The JSON lines that the client printed. */
  events: Json[]
  exitCode: number | null
  stderr: string
}

export function runArgs(attach: readonly string[], text: string, options: RunOptions = {}): string[] {
  if (typeof text !== 'string' || text === '') throw new TypeError(`run() takes a prompt, got ${formatValue(text)}.`)
  checkOptions('run()', options, { session: aString, args: arrayOf('strings', (item) => typeof item === 'string') })
  const { session, args = [] } = options
  return ['run', '--format', 'json', ...attach, ...(session ? ['--session', session] : []), ...args]
}

export function parseRun({ stdout, stderr, exitCode }: RunOutput): RunResult {
  const events = stdout.split('\n').flatMap((line) => parseJsonLine<Json>(line) ?? [])
  const text = events.findLast(({ type }) => type === 'text')?.part.text ?? ''
  return { text, session: events[0]?.sessionID, events, exitCode, stderr }
}
