import type { EventInit } from '../../events/types.ts'
import type { Connection, LoggedEvent } from '../host.ts'
import type { OpencodeApi } from './api.ts'
import type { Client } from './client.ts'
import type { Feed } from './feed.ts'
import type { PluginMethods } from './inside/protocol.ts'
import type { Version } from './program.ts'

// biome-ignore lint/suspicious/noExplicitAny: opencode's own JSON, whose shape belongs to its version
export type Json = any

/** An event of the server's stream. */
export interface NativeEvent {
  name: string
  data: Json
  raw: Json
}

/** A server that listens. Its plugins may not have loaded yet. */
export interface Server {
  cwd: string
  database: string
  client: Client
  feed: Feed
  /** The plugins under test, each with the file that loads it. */
  plugins: readonly { path: string; loader: string }[]
  inside: Promise<PluginMethods>
  emit(event: EventInit): void
}

export interface Driven
  extends Required<Pick<Connection, 'session' | 'prompt' | 'idle' | 'interrupt' | 'answerPermission'>> {
  api: Pick<OpencodeApi, 'messages' | 'inbox' | 'children' | 'commands' | 'plugins' | 'command'>
}

/** All that differs between the versions. */
export interface Dialect {
  version: Version
  config(baseURL: string): object
  eventPath: string
  parseEvent(json: Json): NativeEvent
  /** Has the server put an event that holds `token` on its stream. */
  mark(server: Server, token: string): Promise<unknown>
  /** The option of `run` that names a server. */
  attachFlag: string
  /** The arguments that open the TUI on a server. */
  tuiArgs(url: string): string[]
  /** Waits for the plugins, and creates the session unless one is given. */
  open(server: Server, session?: string): Promise<Driven>
  readLog(database: string, session: string): LoggedEvent[]
}

export const MODEL: object = { limit: { context: 200_000, output: 8000 } }

export function pluginFailure(path: string, error: string): Error {
  return new Error(`The plugin ${path} failed to load: ${error}`)
}
