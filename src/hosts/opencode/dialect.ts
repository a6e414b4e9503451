import type { Connection, LoggedEvent } from '../../core/host.ts'
import type { EventInit } from '../../events/types.ts'
import type { OpencodeApi } from './api.ts'
import type { Client } from './client.ts'
import type { EventStream } from './event-stream.ts'
import type { PluginMethods } from './inside/protocol.ts'
import type { Json, NativeEvent } from './native.ts'
import type { Version } from './program.ts'

/** A running `opencode serve`. Its plugins may not have loaded yet. */
export interface Server {
  cwd: string
  database: string
  client: Client
  eventStream: EventStream
  /** The plugins under test, each with the file that loads it. */
  plugins: readonly { path: string; loader: string }[]
  scenarioPlugin: Promise<PluginMethods>
  emit(event: EventInit): void
}

export interface SessionControls
  extends Required<Pick<Connection, 'session' | 'prompt' | 'idle' | 'interrupt' | 'compact' | 'answerPermission'>> {
  /** Creates a session, which these controls act on from then on. */
  newSession(): Promise<string>
  api: Pick<OpencodeApi, 'messages' | 'inbox' | 'children' | 'commands' | 'plugins' | 'command'>
}

/** Everything that differs between opencode v1 and v2. */
export interface Dialect {
  version: Version
  /** `model` is the `provider/name` under which the mock is known. */
  config(baseURL: string, model?: { provider: string; name: string }): object
  /** Answers with the server's version. */
  healthPath: string
  eventPath: string
  sessionPath(id: string, directory: string): string
  parseEvent(json: Json): NativeEvent
  /** Makes the server put an event that holds `token` on its stream. */
  publishToken(server: Server, token: string): Promise<unknown>
  /** The option of `run` that names a server. */
  attachFlag: string
  /** The arguments that open the TUI on a server. */
  tuiArgs(url: string): string[]
  /** Waits for the plugins, and creates the session unless one is given. */
  open(server: Server, session?: string): Promise<SessionControls>
  readLog(database: string, session: string): LoggedEvent[]
}

export const MOCK = { provider: 'mock', name: 'm' }
export const MODEL: object = { limit: { context: 200_000, output: 8000 } }

export function pluginFailure(path: string, error: string): Error {
  return new Error(`The plugin ${path} failed to load: ${error}`)
}
