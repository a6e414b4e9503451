// What the test's process and its warden say to each other. A cell is the warden's part of one scratch home.
import type { Exit } from '../../process/exit.ts'
import type { Program } from './linux/spawn.ts'

export type { Program }

/** A script that stands in for bubblewrap creates this folder, which only the warden lets it do. */
export const INNER_SANDBOX_REQUEST = '/proc/troupe-inner-sandbox'

export interface CellRules {
  home: string
  /** Real paths, each parent before its children. */
  writable: string[]
  /** For /tmp, /dev/shm and each hidden folder, the folders of the scratch home that take their place. */
  standIns: Record<string, string>
  mayMount: boolean
  /** A program with one of these names only runs if the test's process agrees. */
  guardedPrograms: readonly string[]
}

export interface InForce {
  /** What stops writes. Absent if nothing does. */
  files?: 'mount namespace' | 'Landlock' | 'Seatbelt'
  /** What stops connections. Absent if only the proxy does. */
  network?: 'seccomp' | 'Seatbelt' | 'an outer sandbox'
  /** The warden's confined thread, as a path in /proc. */
  thread?: string
  /** Why each better mechanism could not be used. */
  obstacles: string[]
}

export interface LaunchRequest extends Program {
  /** The agent that is charged with all that it and its descendants do. */
  agent: string
  /** It may reach other machines. */
  online?: boolean
  /** The path of its terminal. Without one, three sockets for its stdio are sent before the reply. */
  terminal?: string
}

/** Who did something. */
export interface Actor {
  agent: string
  /** The pids of the process and its ancestors, as far as they are confined. */
  lineage: number[]
}

export interface ProgramLaunch extends Actor {
  /** The program, or the script that Node would run. */
  file: string
  /** One of the guarded programs. */
  command: string
  /** Without the program's own name. */
  args: string[]
  cwd: string
  /** No other file can run in its place. */
  isFixed?: boolean
}

export type Ruling = 'run' | 'refuse' | { runInstead: string }

/** Something outside the troupe that a process was kept from changing. */
export interface RefusedChange {
  /**
   * - `loss`: a write that would have removed or overwritten something.
   * - `harmless`: a write in a part of /tmp that is private where there is a mount namespace, or from inside a host's own
   *   sandbox, which is there to refuse it.
   * - `write`: any other.
   * - `socket`: a connection to a service that would act outside the confinement.
   * - `signal`: one that would have ended or stopped a process.
   */
  kind: 'loss' | 'harmless' | 'write' | 'socket' | 'signal'
  /** The path, or the process in words. */
  target: string
}

export type Report =
  /** A process has run a program, or has begun a session. `start` is that of its ProcessRow. */
  | { type: 'process'; agent: string; pid: number; parent: number; start: number; argv?: string[] }
  /** One of those has ended. */
  | { type: 'exit'; pid: number; exit?: Exit }
  | ({ type: 'network'; method: 'TCP' | 'UDP' | 'DNS'; address: string } & Actor)
  | ({ type: 'change' } & RefusedChange & Actor)

export interface Methods {
  open(rules: CellRules): InForce
  show(names: readonly string[]): void
  launch(request: LaunchRequest): { pid: number; start: number }
  /** The answer to a `question`. */
  decide(answer: { question: number; ruling: Ruling }): void
  /** Does nothing. Its reply follows every report so far. */
  flush(): void
  close(): void
}

export interface Request<Name extends keyof Methods = keyof Methods> {
  id: number
  cell: number
  method: Name
  argument: Parameters<Methods[Name]>[0]
}

export type Notice =
  | { type: 'ready' }
  | { type: 'reply'; id: number; result?: unknown; error?: { message: string; code?: string } }
  /** It comes with a socket. */
  | { type: 'stream'; id: number }
  | { type: 'report'; cell: number; report: Report }
  | { type: 'question'; cell: number; question: number; launch: ProgramLaunch }
