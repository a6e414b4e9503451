import type { Gate, MockLlm, MockLlmOptions, Script } from '../../mock-llm/index.ts'
import type { EventPattern, QuestionAnswer, TroupeEvent } from '../events/types.ts'
import type { Messages } from '../messages/description.ts'
import type { Exit } from '../process/child.ts'
import type { OwnedProcess } from '../process/reaper.ts'
import type { Env } from '../sandbox/env.ts'
import type { Files } from '../sandbox/files.ts'
import type { EventSource, WaitOptions } from '../scenario/define.ts'
import type { AgentCalls, CallOptions, Turn } from '../scenario/protocol.ts'
import type { WorkerMatch } from './agent/worker-adapter.ts'
import type { Host } from './host.ts'
import type { LiveOptions } from './live-options.ts'
import type { Loaded } from './parts.ts'

export interface TroupeOptions {
  /** The deadline of each call and wait, in milliseconds. Default 10,000, not counting boots, and twice that with a slow host. */
  timeout?: number
  /** The deadline for a host to get ready. Default 30,000, and twice that with a slow host. */
  bootTimeout?: number
  /** Where relative plugin, scenario and script paths start, before the working directory. Under Vitest, the test's folder. */
  baseDir?: string
  /** How the plugin's messages show in the events, for the arrows of traces and goldens. Without it they are guessed. */
  messages?: Messages
  /** With `false`, a check that proves nothing is a warning and not a failure. Default: true. */
  strict?: boolean
  /** Keeps agents' processes from one test of a file to the next. Plugins' state and the home then carry over. */
  reuse?: 'file'
  /** The folders besides the scratch home that agents may write in. One that is missing is created. */
  writable?: readonly (string | URL)[]
  /** Agents may try to change files and end processes outside the troupe. They are still refused. */
  allowRefusedChanges?: boolean
  /** With `false`, agents can write wherever you can, and only the proxy keeps them off the network. Default: true. */
  confine?: boolean
}

interface ScenarioOptions {
  path: string | URL
  /** Default: the agent's name. */
  role?: string
  /** The scenario's deadline. Default: twice the troupe's `timeout`. */
  timeout?: number
  /** Its failure rejects `finished()`, but does not fail the test. */
  allowFailure?: boolean
}

export type PermissionAnswer = 'allow' | 'deny'

/** A RegExp is matched against the error's `text`. */
export type ErrorPattern =
  RegExp | Partial<Extract<EventPattern, { type: 'error' }>> | ((event: TroupeEvent<'error'>) => boolean)

export interface AgentOptions<Api = unknown> {
  host: Host<Api>
  /** What its model answers: steps, or a script file's path. Default: nothing, so any request fails the test. */
  script?: Script | string | URL
  /** In place of `script`: a real provider answers. Needs `TROUPE_LIVE=1` and a key. */
  live?: LiveOptions
  /** msw request handlers for the other services that it calls, served at `agent.llm.url`. */
  handlers?: MockLlmOptions['handlers']
  /** A `defineScenario` module to run inside the host's process, after each launch. */
  scenario?: string | URL | ScenarioOptions
  env?: Env
  /** More arguments for its process, after those of its host. */
  args?: readonly string[]
  /** Variables of the test's own environment to hand on. No others are inherited. */
  passEnv?: readonly string[]
  /** Written into its working directory before the first launch. */
  files?: Files
  /** Its working directory, relative to the scratch home. Default: `work/<name>`. */
  cwd?: string
  /** Answers permission asks. One that this leaves open waits for `agent.answer()`. */
  permissions?: PermissionAnswer | ((ask: TroupeEvent<'permission.ask'>) => PermissionAnswer | undefined)
  /** Makes it a worker: the troupe does not start it, but this agent does, or with `'test'` the test's own code. */
  spawnedBy?: string
  /** Tells a worker's launches from those of its parent's other workers of that host. */
  match?: WorkerMatch
  /** A worker that is never launched does not fail the test. */
  allowNoLaunch?: boolean
  /** It starts once these agents are ready. */
  after?: string | readonly string[]
  /** Boots this many restarts ahead of time, one at a time. The session opens at `restart()`. */
  prebootRestarts?: number
  /** A model request that no step answers gets an error, but does not fail the test. */
  allowUnscripted?: boolean
  /** Steps that are left at the end do not fail the test. */
  allowUnusedSteps?: boolean
  /** The agent may offer its model tools that a real provider would refuse, such as one named `notes.add`. */
  allowInvalidTools?: boolean
  /** An exit that the test did not ask for does not fail the test. */
  allowExit?: boolean
  /** The `error` events that do not fail the test: all of them, or those that match. */
  allowErrors?: boolean | ErrorPattern | readonly ErrorPattern[]
  /** A request to an outside address is still refused, but does not fail the test. */
  allowRefusedNetwork?: boolean
}

/** What the troupe can take over inside the processes of its agents. */
export type Intercept = 'helpers' | 'connections' | 'files' | 'clock'

export interface FaultOptions extends WaitOptions {
  /** Puts the fault off until a matching event, past or future, or until a request has arrived at a gate. */
  once?: EventPattern | Gate
}

export interface KillOptions extends FaultOptions {
  /** Also kills the processes that it started and that have stayed in its process group. */
  group?: boolean
}

export interface ConnectionFaultOptions extends FaultOptions {
  /** Only the connections of the agent with this name. Default: everyone's. */
  agent?: string
}

export interface CrashOptions extends FaultOptions {
  /** `torn`, the default: half of the write happens. `stale`: a file that is there is not changed or removed. */
  leave?: 'torn' | 'stale'
}

/** A process that a plugin spawned, such as a broker. Each call acts on those that match at that moment. */
export interface Helper {
  readonly name: string
  /** SIGKILL. Resolves when the process has gone. Starting another is up to the plugin. */
  kill(options?: FaultOptions): Promise<void>
  /** SIGTERM. Resolves when the process has gone. */
  stop(options?: FaultOptions): Promise<void>
  /** SIGSTOP. */
  freeze(options?: FaultOptions): Promise<void>
  /** SIGCONT. */
  thaw(options?: FaultOptions): Promise<void>
  /** Its next start exits with code 1. Resolves when that is set up. Needs `troupe.intercept('helpers')`. */
  failNextStart(options?: FaultOptions): Promise<void>
  /** Ends the agents' connections to it. This and the next three need `troupe.intercept('connections')`. */
  cut(options?: ConnectionFaultOptions): Promise<void>
  /** Until `heal()`, data to it and from it arrives this many milliseconds late. */
  delay(ms: number, options?: ConnectionFaultOptions): Promise<void>
  /** Until `heal()`, data to it and from it arrives a byte at a time. */
  split(options?: ConnectionFaultOptions): Promise<void>
  /** Ends a delay and a split. */
  heal(options?: ConnectionFaultOptions): Promise<void>
  /** It is killed in its next write to a matching file. Resolves when that is set up. Needs `troupe.intercept('files')`. */
  crashOnNextWrite(file: string | RegExp, options?: CrashOptions): Promise<void>
}

/** One named host process, with its main session and its own mock LLM. */
export interface Agent<Api = unknown> extends AgentCalls, EventSource {
  readonly name: string
  /** The id of its main session. */
  readonly session: string
  readonly cwd: string
  /** Of its latest launch. */
  readonly pid: number
  readonly llm: MockLlm
  /** For a worker with `spawnedBy: 'test'`: the path to run in place of the host's own executable. */
  readonly executable: string
  /** The calls that only its host has. */
  readonly api: Api
  /** The skills, commands, subagents, hooks and MCP servers that its host has loaded. */
  loaded(options?: CallOptions): Promise<Loaded>
  /** Runs a command or a skill as the host's user would. Rejects if it is unknown or fails. */
  invoke(name: string, args?: string, options?: CallOptions): Promise<Turn>
  /** Writes a line to the stdin of a `command()` program, as it is, and waits for no turn. */
  write(line: string): Promise<void>
  /** Answers a `permission.ask` event. */
  answer(ask: TroupeEvent<'permission.ask'>, answer: PermissionAnswer): Promise<void>
  /** Answers a `question` event with a value for each of its fields. `'deny'` declines it. */
  answer(question: TroupeEvent<'question'>, fields: QuestionAnswer | PermissionAnswer): Promise<void>
  /** Has the host summarise the conversation, as its user would. Rejects if it does not. */
  compact(options?: CallOptions): Promise<void>
  /** Has the host start a new conversation, which is `session` from then on. */
  clear(options?: CallOptions): Promise<void>
  /** Ends the process: gracefully, then by force. */
  stop(options?: FaultOptions): Promise<Exit>
  /** SIGKILL to its own process. The events that the test has seen by now are in the session log. */
  kill(options?: KillOptions): Promise<Exit>
  /** Stops the process if it runs, and launches it into the same session. */
  restart(options?: FaultOptions): Promise<void>
  /** SIGSTOP. */
  freeze(options?: FaultOptions): Promise<void>
  /** SIGCONT. */
  thaw(options?: FaultOptions): Promise<void>
  /** It is killed in its next write to a matching file. Resolves when that is set up. Needs `troupe.intercept('files')`. */
  crashOnNextWrite(file: string | RegExp, options?: CrashOptions): Promise<void>
  /** Resolves when the scenario module of the latest launch has passed, and rejects with its failure. */
  finished(): Promise<void>
}

export type Agents<Apis> = { [Name in keyof Apis]: Agent<Apis[Name]> }

export interface RunOptions {
  /** Relative to the scratch home. Default: the home itself. */
  cwd?: string
  env?: Env
  /** Is written to its stdin, which is then closed. */
  input?: string
  /** It is killed after this many milliseconds. Default: the troupe's `timeout`. */
  timeout?: number
  /** A request to an outside address is still refused, but does not fail the test. */
  allowRefusedNetwork?: boolean
}

export interface RunResult {
  /** If a signal ended it, 128 plus the signal's number, as in a shell. */
  code: number
  stdout: string
  stderr: string
}

/** The agents of one test, their scratch home and their timeline. */
export interface Troupe extends EventSource, AsyncDisposable {
  readonly home: string
  /** Starts agents, and resolves when all are ready. If one fails, none of them is left running. */
  spawn<Apis>(agents: { [Name in keyof Apis]: AgentOptions<Apis[Name]> }): Promise<Agents<Apis>>
  /** Runs a program in the scratch home, and resolves when it has exited, whatever its code. */
  run(command: string | URL, args?: readonly string[], options?: RunOptions): Promise<RunResult>
  /** The live processes that an agent or its plugins started, apart from the agents themselves. */
  strays(): Promise<OwnedProcess[]>
  /** Names an MCP server, or the strays whose command line has or matches `command`, for faults. Default `command`: the name. */
  helper(name: string, command?: string | RegExp): Helper
  /** Loads our code into the agents' Node processes, for the faults that need it. Call it before `spawn()`. */
  intercept(...what: Intercept[]): void
  /** Sets the clock of every process forward, or back if `ms` is negative. Needs `intercept('clock')`. */
  jumpClock(ms: number, options?: FaultOptions): Promise<void>
  /** Ends every process and removes the home. Then throws if something went wrong that fails a test. */
  close(): Promise<void>
}
