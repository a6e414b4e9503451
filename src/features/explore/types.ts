import type { Agent, AgentOptions, TroupeOptions } from '../../core/types.ts'
import type { Fault, FaultKind } from '../../faults/index.ts'
import type { Messages } from '../../messages/description.ts'
import type { Guarantee, GuaranteeOption } from '../guarantees/terms.ts'

export interface OperationInput {
  /** Who acts. */
  agent: Agent
  /** Another agent. It may be down. */
  peer: Agent
  /** No other step has this text. A message that is sent must have it as its key. */
  text: string
  /** The run's scratch home. */
  home: string
}

/** What agents can do with the plugin. Any other name is an operation like `send`. */
interface Operations {
  send?(input: OperationInput): unknown
  /** It may block until its reply. */
  ask?(input: OperationInput): unknown
  /** Answers an ask of `peer`'s. `question` is the event with which that arrived. */
  // biome-ignore lint/suspicious/noExplicitAny: the plugin's author knows the details of their messages
  reply?(input: OperationInput & { question: { text: string; details?: any } }): unknown
  /** Reads the roster. */
  roster?(input: Pick<OperationInput, 'agent' | 'home'>): unknown
  // biome-ignore lint/suspicious/noExplicitAny: an index signature has to admit the inputs above
  [name: string]: ((input: OperationInput & { question: any }) => unknown) | undefined
}

/** An agent or a helper, as the earlier steps have left it. */
export interface Participant {
  name: string
  state: 'up' | 'down' | 'frozen' | 'held'
}

/** Whether a step may come now. It is asked before any process runs, so it may depend only on its input. */
export type Precondition = (input: {
  /** Who acts, or whom the fault hits. */
  agent: Participant
  /** For a fault, the same as `agent`. */
  peer: Participant
  earlier: readonly Step[]
}) => boolean

/** A plugin and its agents, as far as an exploration needs to know them. */
export interface System
  extends Pick<
    TroupeOptions,
    'timeout' | 'bootTimeout' | 'baseDir' | 'strict' | 'writable' | 'allowRefusedChanges' | 'confine'
  > {
  /** As for `troupe.spawn`. A model answers "ok" to whatever its script does not cover. */
  agents: Readonly<Record<string, AgentOptions>>
  messages: Messages
  guarantees: readonly GuaranteeOption[]
  operations: Operations
  /** For mail that does not arrive by itself: has the agent fetch what is waiting for it, or the next page of it. */
  collect?(input: Pick<OperationInput, 'agent' | 'home'>): unknown
  /** Runs before the first step. */
  setup?(agents: Readonly<Record<string, Agent>>, run: { home: string }): unknown
  /** Has a worker that has ended started again, as by a call on its parent. Faults that end a worker need this. */
  startWorker?(input: { worker: Agent; agents: Readonly<Record<string, Agent>>; home: string }): unknown
  /** Default: `kill`, `stop`, `restart`, `freeze` and `hold`. */
  faults?: readonly (FaultKind | Fault)[]
  /** By the name of an operation or a fault. */
  preconditions?: Readonly<Record<string, Precondition>>
  /** The plugin's own processes to kill and freeze: a name, and a part of the command line. */
  helpers?: Readonly<Record<string, string | RegExp>>
  /** For `tear` and `stale`: by the agent or helper that writes them, a part of the files' path in the scratch home. */
  files?: Readonly<Record<string, string | RegExp>>
}

export interface Step {
  /** An operation, `collect`, a fault, or the cure of one, such as `thaw`. */
  do: string
  /** An agent's name, or a helper's. */
  on: string
  peer?: string
  text?: string
  /** For a reply: the text of its ask. */
  ask?: string
  /** For `cut`, `delay` and `split`: the helper at the other end. */
  helper?: string
  /** For `tear` and `stale`: the crash comes while `from` sends to `to`. */
  from?: string
  to?: string
  /** For `jumpClock`. */
  ms?: number
  /** The next step does not wait for the effects of this one. */
  rush?: boolean
}

/** A finding that is accepted. The hunt goes on past the failures that are like it. */
export interface KnownFinding {
  /** Why it is accepted, such as a link to its bug report. */
  reason: string
  broken: Finding['broken']
  /** As the finding printed them. */
  steps: readonly Step[]
  /** Only a failure whose text has this is like it. An `error` needs one. */
  message?: string | RegExp
}

export interface ExploreOptions {
  /** Of the first run. Each further run takes the next number. Default: a random one. `TROUPE_SEED` overrides it. */
  seed?: number
  /** No run starts after this many milliseconds. Default 20,000, or no limit if `runs` is given. */
  budget?: number
  /** Default: as many as the budget allows. */
  runs?: number
  /** The length of a run. Default 60. */
  steps?: number
  /** The milliseconds for shrinking a failure. Default 120,000. */
  shrinkBudget?: number
  /** Shrinking stops at this many steps or fewer. Default: when no step can go. */
  shrinkTo?: number
  /** How often to replay the shrunk case. Default 5. */
  replays?: number
  known?: readonly KnownFinding[]
  /** Gets each line of progress. Default: stderr. */
  onProgress?(line: string): void
  signal?: AbortSignal
}

export interface Exploration {
  seed: number
  runs: number
  steps: number
  /** How many arrived, in all runs. */
  messages: number
  /** For each situation that the system has the steps for, such as 'a send to a dead peer': how many runs reached it. */
  situations: Record<string, number>
  /** For each known finding: how many runs went past it, and whether its own steps have stopped failing. */
  known: { reason: string; runs: number; isGone: boolean }[]
}

/** The `finding` of the error with which `explore` rejects. */
export interface Finding {
  /** Of the run that failed. */
  seed: number
  /** The guarantee, or `error` for a crash or an operation that threw or never returned. */
  broken: Guarantee | 'error'
  runs: number
  foundAfterMs: number
  /** How long it then took to reach these steps. */
  shrunkAfterMs: number
  steps: Step[]
  replays: number
  /** How many of the replays failed in the same way. */
  reproduced: number
  /** What else broke while it was shrunk and replayed. */
  alsoBroke: { broken: Guarantee | 'error'; claim: string }[]
  /** The trace's folder. */
  trace?: string
}
