import type { LaunchContext } from '../../../core/host.ts'
import type { Exit } from '../../../process/exit.ts'
import type { Id, Message } from './json-rpc.ts'

/** What an adapter writes into its host's config. For a program, it needs no variables and holds no text of the user's. */
export type McpEndpoint = McpProgram | { url: string; type?: 'sse' }

export interface McpProgram {
  command: string
  args: string[]
}

/** `dir` is for the relays of one launch. */
export type RelayContext = Pick<LaunchContext, 'dir' | 'resolve' | 'defer' | 'instrument'>

/** Stands between a host and its servers. */
export interface Relay {
  /** Sends a request of the test's own over one of the host's connections. The host does not get the answer. */
  send(connection: string, request: Message): void
}

/** What a relay process reads from the file that its first argument names. */
export interface RelaySpec {
  number: number
  /** Without it, the server's command line follows the relay's own arguments. */
  server?: ServerStart & { cwd?: string }
  /** See `McpClientTraits`. */
  signalsDescendants?: boolean
  /** The relay appends a `RelayRecord` here before it passes anything on. */
  log: string
  /** The test appends a `DirectRequest` here. */
  requests: string
}

export interface ServerStart {
  commandLine: readonly string[]
  env: Readonly<Record<string, string | undefined>>
}

/** The first record of each relay. `number` is that of its spec, and `flag` the argument that names its server. */
export type RelayStart = { type: 'relay'; connection: string; number: number; flag: string } & ServerStart

/** A host may start a server more than once, so `connection` tells its processes, or its HTTP sessions, apart. */
export type RelayRecord = { connection: string } & (
  | { type: 'start'; pid: number }
  | { type: Sender | 'stderr'; line: string }
  /** A message that is too long to read. */
  | { type: 'too-long'; from: Sender }
  /** The host has closed the HTTP request before its answer. */
  | { type: 'dropped'; id: Id }
  /** The process has ended, and its `exit` follows once its output has been read. */
  | { type: 'ending' }
  /** `asked` says that the host had closed the server's stdin or sent a signal. */
  | ({ type: 'exit'; pid: number; asked: boolean } & Exit)
  /** `reason` follows the server's name in a sentence. With `mayRetry`, a host may go on to try another way. */
  | { type: 'failure'; reason: string; mayRetry?: boolean }
)

export type Sender = 'host' | 'server'

/** A request of the test's own, for the server at the other end of that connection. */
export interface DirectRequest {
  connection: string
  line: string
}
