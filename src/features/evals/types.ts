import type { Script } from '../../../mock-llm/index.ts'
import type { Files } from '../../sandbox/files.ts'
import type { StepPattern, TrajectoryMode } from './trajectory.ts'

/** What an eval judges: a message or a tool call or result, from a session log or from the model's own report. */
export interface EvalEvent {
  type: string
  agent?: string
  text?: string
  name?: string
  args?: unknown
  callId?: string
  isError?: boolean
  /** A fake collaborator did it. */
  simulated?: true
}

// biome-ignore lint/suspicious/noExplicitAny: a tool names the type that its schema stands for
type Args = any

export interface EvalTool<State> {
  description: string
  /** A JSON Schema for each argument. All are required. */
  parameters?: Readonly<Record<string, object>>
  /** Runs in the eval's process. What it throws is the tool's error. */
  run(args: Args, context: { state: State; actor: string }): string | Promise<string>
}

export interface TurnEnd<State> {
  state: State
  /** The last thing that the agent under evaluation said. */
  said: string
}

interface FunctionCollaborator<State> {
  /** Who it is and what it does. Only a self-report's prompt shows this. */
  description: string
  /** Returns its message to the agent, or nothing if it has no part now. */
  act(
    context: TurnEnd<State> & { call(tool: string, args?: object): Promise<string> },
  ): string | undefined | Promise<string | undefined>
}

interface ScriptedCollaborator<State> {
  description: string
  /** What its model answers. It calls the eval's tools by their plain names. */
  script: Script
  /** Returns its prompt, or nothing if it has no part now. Its answer is the message to the agent. */
  cue(context: TurnEnd<State>): string | undefined
}

export interface Contract<State> {
  /** What has to happen. A tool call that failed does not count. */
  steps?: readonly StepPattern[]
  /** Default: `'ordered'`. */
  mode?: TrajectoryMode
  /** The steps are matched against the events that fit one of these. Default: all. */
  only?: readonly StepPattern[]
  /** What must not happen, or be tried. */
  never?: readonly StepPattern[]
  /** Returns what is wrong at the end, or nothing. A self-report has no state, so this does not run for one. */
  outcome?(context: TurnEnd<State>): string | undefined
}

/** A run that once fooled the contract, or could. The runner checks that it is still rejected. */
export interface GoldenCase<State> {
  /** The failure that it prevents. */
  prevents: string
  /** The events, or a model's raw response that holds them. */
  events: readonly EvalEvent[] | string
  /** The state at the end, over the initial one. Without it, `outcome` does not run. */
  state?: Partial<State>
  /** The failure that the contract has to give. */
  fails: RegExp
}

export interface Eval<State = unknown> {
  name: string
  /** The first prompt. */
  task: string
  /** The name of the agent under evaluation. Default: `'agent'`. */
  agent?: string
  /** Makes the state that one run starts with. */
  state?(): State
  tools?: Readonly<Record<string, EvalTool<State>>>
  /** Written into the workspace. */
  files?: Files
  /** After each turn of the agent, the first of these that has a part plays it. The run ends when none has. */
  collaborators?: Readonly<Record<string, FunctionCollaborator<State> | ScriptedCollaborator<State>>>
  /** The host is stopped while the agent waits, and resumes the session from its own log for each message. */
  resume?: boolean
  /** Default: 10. */
  maxTurns?: number
  /** The deadline of each turn, in milliseconds. Default: 300,000. */
  timeout?: number
  contract: Contract<State>
  goldens?: readonly GoldenCase<State>[]
}

/** What a run has seen so far. It is filled as the run goes, so that a run which fails midway still has a result. */
export interface Transcript {
  events: EvalEvent[]
  /** The agent's last message of each turn. */
  responses: string[]
  /** The fake collaborators that took part. */
  collaborators: Set<string>
}
