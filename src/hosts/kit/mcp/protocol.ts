import type { LaunchContext } from '../../../core/host.ts'
import type { Exit } from '../../../process/exit.ts'

/** What an adapter writes into its host's config. For a program, it needs no variables and holds no text of the user's. */
export type McpEndpoint = { command: string; args: string[] } | { url: string }

/** `dir` is for the relays of one launch. */
export type RelayContext = Pick<LaunchContext, 'dir' | 'resolve' | 'defer' | 'instrument'>

/** Stands between a host and one server. */
export interface Relay {
  endpoint: McpEndpoint
  /** Brings the server's state up to date at once. */
  catchUp(): void
  send(request: DirectRequest): void
  /** Resolves when the server of that connection has stopped computing, if it is a process of the troupe. */
  untilWaiting?(connection: string): Promise<void>
}

/** What a relay process reads from the file that its first argument names. */
export interface RelaySpec {
  command: string
  args: readonly string[]
  env: Readonly<Record<string, string>>
  /** The relay appends a `RelayRecord` here before it passes anything on. */
  log: string
  /** The test appends a `DirectRequest` here. */
  requests: string
}

/** A host may start a server more than once, so `connection` tells its processes, or its HTTP sessions, apart. */
export type RelayRecord = { connection: string } & (
  | { type: 'start' }
  | { type: 'host' | 'server' | 'stderr'; line: string }
  /** `asked` says that the host had closed the server's stdin or sent a signal. */
  | ({ type: 'exit'; asked: boolean } & Exit)
  /** `reason` follows the server's name in a sentence. */
  | { type: 'failure'; reason: string }
)

/** A request of the test's own, for the server at the other end of that connection. */
export interface DirectRequest {
  connection: string
  line: string
}
