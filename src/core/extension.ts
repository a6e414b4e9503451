import type { listen } from '../../mock-llm/internal.ts'
import { type Preload, withPreloads } from '../base/preload.ts'
import type { Evidence } from '../events/evidence.ts'
import type { Env } from '../sandbox/env.ts'
import type { AgentContext } from './agent/context.ts'
import type { Host } from './host.ts'
import type { ModelConnection } from './model-backend.ts'
import type { Agent, AgentOptions, Troupe } from './types.ts'
import type { WaitSpec } from './wait-spec.ts'

/**
 * An optional part of a troupe, such as workers, faults, reuse or coverage. The core calls each hook on every extension
 * that has it, and knows no extension by name. The hooks are listed in the order in which a test meets them.
 */
export interface Extension {
  /** The public calls that it implements. */
  methods?: Partial<ExtensionMethods>

  /** Hears of each file or folder of the user's that an agent is going to load. */
  onPath?(path: string, agent: string): void
  /** Sees the agents of a `spawn()` once their options are checked, and throws to refuse them. */
  admit?(agents: readonly PlannedAgent[]): void
  /** Runs before anything is made for these agents. */
  prepare?(agents: readonly PlannedAgent[]): Promise<void>
  /** The parts of an agent that it supplies, in place of those that the core would make. */
  provide?(agent: PlannedAgent): AgentParts | Promise<AgentParts>
  /** Runs when these agents are in `troupe.agents` and their files are written, before any of them starts. */
  beforeStart?(agents: readonly PlannedAgent[]): void | Promise<void>
  /** The `spawn()` of these agents has failed, and their names are free again. */
  onSpawnFailed?(agents: readonly PlannedAgent[]): void | Promise<void>
  /** Runs before each program of `troupe.run()` is started. */
  beforeRun?(): Promise<void>

  /** The variables to add to those that a process would get. */
  env?(env: Env, process: ProcessInfo): Env | undefined
  /** The modules that Node has to run first, in this process and in those that it starts. */
  preloads?(process: ProcessInfo): readonly Preload[]
  /** The command line to run in place of this one. */
  command?(commandLine: CommandLine, process: ProcessInfo): CommandLine | undefined
  /** Gets each line at once, also from a process that is booted ahead of time. */
  onOutput?(line: string, agent: string): void

  /** A wait has begun. The signal aborts when it is over. */
  onWait?(wait: WaitSpec, signal: AbortSignal): void
  /** Runs before each fault, which may end a process. */
  beforeFault?(): Promise<void>
  /** Resolves when it has nothing under way that could still bring events about. */
  untilAtRest?(signal: AbortSignal): Promise<void>
  /** A line for each thing that keeps it from being at rest. */
  describeBusy?(): string[]
  /** What it adds to each failure that is about this agent. */
  evidence?(agent: string): Evidence[]
  /** What it adds to every failure of the test, also to that of a plain `expect`. */
  troupeEvidence?(): Evidence[]

  /** The test's own code has passed. Waits for what the test still expects, before the last turns are waited for. */
  beforeVerdict?(): Promise<void>
  /** The errors that fail a test which has passed so far. The agents still run. */
  lastCheck?(): unknown[] | Promise<unknown[]>
  /** The verdict is in. The agents still run, and the test's calls have not been cut short yet. */
  afterVerdict?(verdict: Verdict): void | Promise<void>
  /** The test's calls have been cut short, and the agents are about to be stopped. */
  beforeStop?(): Promise<void>
  /** The agents have stopped, and the scratch home is still there. An error fails the test. */
  close?(): Promise<void>
}

/** The calls of a troupe and of an agent that the core hands on to an extension. */
export interface ExtensionMethods extends Pick<Troupe, 'helper' | 'intercept' | 'jumpClock' | 'run'> {
  crashOnNextWrite(agent: Agent, ...args: Parameters<Agent['crashOnNextWrite']>): Promise<void>
}

/** An agent whose options have been checked, before anything is started. */
export interface PlannedAgent {
  name: string
  options: AgentOptions
  context: Omit<AgentContext, 'llmUrl' | 'proxyUrl'>
  scenario?: { file: string }
}

export interface AgentParts {
  /** Opens the port of its mock. */
  listen?: typeof listen
  /** The URL of its refusing proxy. */
  proxyUrl?: string
  model?: ModelConnection
  /** Who starts its processes. The core then starts none, and the extension hands it each launch. */
  starter?: Starter
}

export interface Starter {
  /** As an error names it. */
  name: string
  /** What the test's own code has to run in place of the host's executable. */
  executable?: string
  /** The host as it behaves under that caller. */
  host: Host
}

export interface ProcessInfo {
  agent: string
  /**
   * `host` is the agent's own process, `terminal` its terminal UI, and `child` a program that the host starts with few
   * variables. A `program` comes from `troupe.run()`, and `agent` is then the name of its file.
   */
  role: 'host' | 'terminal' | 'child' | 'program'
}

export interface Verdict {
  passed: boolean
  /** The test has called `close()` itself, and so expects its processes and its home to be gone. */
  isClosedByTest: boolean
}

export type CommandLine = readonly [string, ...string[]]

/** A process's variables, with those of every extension and their preloads. */
export function extendEnv<E extends Env>(
  { extensions, sandbox }: { extensions: readonly Extension[]; sandbox: { home: string } },
  given: E,
  process: ProcessInfo,
): E {
  const env = { ...given }
  for (const extension of extensions) Object.assign(env, extension.env?.(env, process))
  const preloads = extensions.flatMap((extension) => extension.preloads?.(process) ?? [])
  return preloads.length === 0 ? env : { ...env, NODE_OPTIONS: withPreloads(env.NODE_OPTIONS, preloads, sandbox.home) }
}

export function extendCommand(extensions: readonly Extension[], given: CommandLine, process: ProcessInfo): CommandLine {
  return extensions.reduce((commandLine, extension) => extension.command?.(commandLine, process) ?? commandLine, given)
}

export function methodOf<Name extends keyof ExtensionMethods>(
  extensions: readonly Extension[],
  name: Name,
): ExtensionMethods[Name] {
  const method = extensions.findLast(({ methods }) => methods?.[name])?.methods?.[name]
  if (!method) throw new Error(`No extension of this troupe implements ${name}().`)
  return method
}
