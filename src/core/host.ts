import type { MockLlmOptions } from '../../mock-llm/index.ts'
import { copyMembers } from '../base/members.ts'
import type { Evidence } from '../events/evidence.ts'
import type { EventInit, EventType, LoggedEvent, Question, QuestionAnswer, TroupeEvent } from '../events/types.ts'
import type { Child } from '../process/child.ts'
import type { Env } from '../sandbox/env.ts'
import type { ScenarioRunner, ToolResult } from '../scenario/protocol.ts'
import type { AgentContext } from './agent/context.ts'
import type { WorkerAdapter } from './agent/worker-adapter.ts'
import type { LiveSupport } from './live-options.ts'
import type { Loaded } from './parts.ts'

export { PROVIDER_NAMES } from '../../mock-llm/internal.ts'
export type {
  CommandLineRules,
  PendingWork,
  WorkerAdapter,
  WorkerCommand,
  WorkerContext,
} from './agent/worker-adapter.ts'
export type { AgentContext, LoggedEvent }

/** What a test can ask of an agent and some hosts cannot do, each with the connection's method for it, if it has one. */
export const CAPABILITIES = {
  prompt: 'prompt',
  callTool: 'callTool',
  interrupt: 'interrupt',
  loaded: undefined,
  invoke: undefined,
  compact: 'compact',
  clear: 'clear',
  restart: undefined,
  sessionLog: undefined,
  permissions: 'answerPermission',
  scenario: 'runScenario',
  spawnedBy: undefined,
  mcpServers: undefined,
  crashOnNextWrite: undefined,
  jumpClock: undefined,
} as const

export type Capability = keyof typeof CAPABILITIES

type MethodOf<C> = NonNullable<(typeof CAPABILITIES)[C & Capability]>

/**
 * The connection of an adapter whose `unsupported` is `Unsupported`. It has the method of every other capability and
 * of none of those, so the compiler holds the adapter to that one declaration.
 */
export type ConnectionFor<Api, Unsupported = object> = Connection<Api> &
  Required<Pick<Connection, MethodOf<Exclude<Capability, keyof Unsupported>>>> &
  Partial<Record<MethodOf<keyof Unsupported>, never>>

export interface LaunchContext extends AgentContext {
  /** The session to go on with. Absent at the first launch. */
  session?: string
  /** 1 at the first launch, and one more for each restart. */
  phase: number
  /** Aborts when its process has ended, or when the launch is given up before `spawn`, which then throws. */
  signal: AbortSignal
  /** Starts the agent's process, in `cwd` and the sandbox's environment. Once for each launch. */
  spawn(command: string, args: readonly string[], options?: SpawnOptions): Promise<HostProcess>
  /** Adds what coverage needs to the variables of a program that the host will start with few of its own. */
  instrument?<E extends Env>(env: E): E
  /** Puts what the host recorded on the timeline. An `error` event fails the test, unless the agent allows it. */
  emit(event: EventInit): void
  /** Makes a `question` event. `respond` gets the test's answer, or nothing if the test declines. */
  ask(question: Question, respond: (fields?: QuestionAnswer) => unknown): void
  /** Whether that `error` event would fail the test. A launch can throw in its place, which a test may expect. */
  wouldFail(error: EventInit & { type: 'error' }): boolean
  /** Hears this agent's events, such as its output and its model requests, until the process has ended. */
  subscribe(listener: (event: TroupeEvent) => void): void
  /** Fails the test at once, as for a function of the user's that threw where only the host would see it. */
  fail(error: Error): void
  /** Reports an option that has no effect. Under `strict` it fails the test. */
  warn(message: string): void
  /** Adds labelled lines to each failure of this agent, such as the state of a process that the host depends on. */
  addEvidence(describe: () => readonly Evidence[]): void
  /** Runs when the process has ended or the launch has failed. `process.exit` waits for it, so it may still emit. */
  defer(cleanup: () => void | Promise<void>): void
}

export interface SpawnOptions {
  env?: Env
  /** Gets each line of stdout, and returns whether it was the host's protocol. Other lines are `output` events. */
  onStdoutLine?(line: string): boolean
  /** Starts this program instead, and gives it the whole command line as further arguments, for it to run. */
  runner?: readonly [string, ...string[]]
}

export type HostProcess = Pick<Child, 'pid' | 'exited' | 'write' | 'closeStdin'>

/** A host process that is ready. The core gives each call its deadline, and ends it when the process dies. */
export interface Connection<Api = unknown> {
  /** The main session. It is read anew each time, so a getter can follow the host into another. */
  session: string
  /** Hands a prompt over, and resolves once the host has accepted it. */
  prompt?(text: string): Promise<void>
  /** The program picks the session in which it takes up a prompt, and may put text of its own around it. */
  promptsAnySession?: boolean
  /** Writes a line to the process's stdin, for a program that takes its input there. */
  write?(line: string): void
  /** Resolves when every accepted prompt has had its turn, none runs in those sessions, and all events are emitted. */
  idle(sessions: 'main' | 'all'): Promise<void>
  /**
   * Resolves when all that the host has recorded so far has been emitted and is in its log. Without it, the process gets
   * time to stop computing before the test is judged.
   */
  sync?(): Promise<void>
  /** Runs before `stop()`, and before a test that has passed so far is judged. It reports what it finds as `error` events. */
  lastCheck?(): Promise<void>
  callTool?(name: string, args: unknown): Promise<ToolResult>
  interrupt?(): Promise<void>
  loaded?(): Promise<Loaded>
  /** Like `prompt`, for a command or a skill. Rejects if there is none of that name. */
  invoke?(name: string, args: string): Promise<void>
  /** Whether the host runs `/name` in a prompt even though it leaves that text in what the model gets. */
  keepsCommandText?(name: string): Promise<boolean>
  /** Has the idle host summarise its main session. Rejects if it does not. */
  compact?(): Promise<void>
  /** Has the idle host start a new main session. */
  clear?(): Promise<void>
  /** Answers the `permission.ask` event with that id. */
  answerPermission?(id: string, allowed: boolean): Promise<void>
  /** It needs our code inside the host's process, so only the built-in adapters have it. */
  runScenario?: ScenarioRunner
  /** Async functions of this host's own, which a test calls as `agent.api`. Each gets a deadline. */
  api?: Api
  /** Those of them that boot something, and so get the deadline of a boot. */
  bootingCalls?: readonly string[]
  /** How the host's terminal UI joins this process and its main session. */
  tui?(): TuiCommand | Promise<TuiCommand>
  /** Asks the process to end, for a host that has a better way than SIGTERM. */
  askToStop?(isTestOver: boolean): void
  /** Whether a failing exit code after `askToStop` is the host's usual one, and no crash. */
  isUsualExit?(code: number | null): boolean
  /**
   * For `reuse`: ends every session of an idle process, and resolves with the function that opens a new one. The working
   * directory is emptied between the two.
   */
  closeSessions?(): Promise<() => Promise<Connection<Api>>>
}

/** It runs in the agent's working directory and sandbox. */
export interface TuiCommand {
  command: string
  args: readonly string[]
  /** Secrets go here, under names such as `X_PASSWORD`, and stay out of the trace. */
  env?: Env
  /** Is on the screen once it takes input. */
  ready: string | RegExp
}

export interface HostVersion {
  version: string
  /** The version that the adapter is tested with. */
  pinned: string
}

export interface HostAdapter<Api = unknown> {
  name: string
  /** What this host cannot do, each with the reason. */
  unsupported?: Partial<Record<Capability, string>>
  /** The types of event that this host never has. An assertion that there is none could not fail, and is refused. */
  neverLogs?: readonly EventType[]
  /** The sources of `error` events that cannot occur on this host, each with the reason. */
  neverErrors?: Partial<Record<TroupeEvent<'error'>['source'], string>>
  /** Its agents in one troupe start one after another, each when the one before it is ready. */
  staggered?: boolean
  /** Multiplies the default deadlines of a troupe with an agent of this host. Default 1. */
  timeoutFactor?: number
  /** The user's variables for every agent of this host. */
  env?: Env
  /** The options that the user gave this host. The troupe hides the secrets that it finds in them. */
  options?: unknown
  /** Each `host:port` that this host tries by itself and does without. It is refused, but fails no test. */
  harmlessAddresses?: readonly (string | RegExp)[]
  /** How the mock tells this host's side requests, sessions and boilerplate. */
  llm?: Pick<MockLlmOptions, 'sideRequest' | 'sideReplies' | 'sessionOf' | 'ignoreMessage' | 'ignoreText'>
  /** With this, a provider that the host cannot reach is refused at `spawn`, and not only at the first request. */
  live?: LiveSupport
  /** Finds the program. Throws, with the fix, if it is missing. */
  locate?(): unknown
  /** Which version of the program runs. Failures and traces name it. */
  identify?(): HostVersion | Promise<HostVersion>
  /** Starts the process, and resolves when it and the plugins under test are ready. */
  launch(context: LaunchContext): Promise<Connection<Api>>
  /**
   * `launch` in two halves, for a restart that is booted ahead of time: does all that it can while the launch before
   * it still runs, and resolves with the rest, which takes the session.
   */
  preboot?(context: LaunchContext): Promise<(session?: string) => Promise<Connection<Api>>>
  /** For a host whose connections have `closeSessions`: tells when a kept process can serve another test. */
  reuse?: {
    /** The options that the host was made with. They are compared by value, and their functions by identity. */
    options: unknown
    /** Those of an agent's `files` that the process may read only once. Hidden files always count as such. */
    bootFiles?: RegExp
  }
  /** Tells from the last stderr of a boot that failed what the cause and the fix are, if it knows. */
  explainBoot?(stderr: string): { cause: string; fix: string } | undefined
  /** Reads the host's own record of a session. The process may be dead. */
  readLog?(context: AgentContext, session: string): Promise<LoggedEvent[]>
  /** How it runs when another agent starts it. `spawnedBy` needs this. */
  worker?: WorkerAdapter
}

export interface Host<Api = unknown> extends HostAdapter<Api> {
  /** A missing host fails a test. To skip it instead: `test.skipIf(!host.isInstalled())`. */
  isInstalled(): boolean
}

/** A host that takes `mcpServers`. */
export interface McpHost<Api = unknown> extends Host<Api> {
  /** This host's name for a tool of an MCP server, for scripts, `callTool` and patterns. */
  mcpTool(server: string, tool: string): string
}

/**
 * Makes a host of an adapter, which is a plain object or an instance of a class.
 *
 * @example
 * const host = defineHost({
 *   name: 'my-agent',
 *   async launch({ spawn, llmUrl }) {
 *     await spawn(process.execPath, [main], { env: { MODEL_URL: llmUrl } })
 *     return { session: 'main', idle: async () => {} }
 *   },
 * })
 */
export function defineHost<Api = unknown>(adapter: HostAdapter<Api>): Host<Api> {
  if (typeof adapter?.name !== 'string' || typeof adapter.launch !== 'function') {
    throw new TypeError('defineHost() needs an object with a `name` and a `launch(context)` function.')
  }
  return Object.assign(copyMembers(adapter), {
    isInstalled(): boolean {
      try {
        adapter.locate?.()
        return true
      } catch {
        return false
      }
    },
  })
}
