// The part of the Host contract for workers: agents that another agent starts. Adapters get it through host.ts.

import type { Evidence } from '../../events/evidence.ts'
import type { EventInit, LoggedEvent } from '../../events/types.ts'
import type { Env } from '../../sandbox/env.ts'
import type { AgentContext } from './context.ts'

type TextMatch = string | RegExp | ((text: string) => boolean)

/** What tells a worker's launches from those of the other workers of its host. All that is given has to hold. */
export interface WorkerMatch {
  /** A string or a RegExp is looked for in the arguments, joined by spaces. Each item of an array has to be one of them. */
  args?: string | RegExp | readonly (string | RegExp)[] | ((args: readonly string[]) => boolean)
  /** A string is the whole path of its working directory, or the last folders of that path. */
  cwd?: TextMatch
  /** A string or a RegExp is looked for in the user's text of its first model request. */
  prompt?: TextMatch
}

/** What a host's command line means. */
export interface CommandLineRules {
  /** The subcommands and flags with which it only manages or reports something, such as `login`. They start no worker. */
  otherCommands?: readonly string[]
  /** Its flags that take no value. With these, a subcommand is also found after flags, and not only as the first argument. */
  switches?: readonly string[]
  /**
   * Where a launch waits for its next task, if it stays alive between turns. Otherwise it is busy until it exits.
   * `subcommand` is the first argument that is no flag, and `inTerminal` says that its stdin is a terminal.
   */
  waitsOn?(launch: {
    args: readonly string[]
    subcommand?: string
    inTerminal: boolean
  }): 'stdin' | 'socket' | undefined
}

/** How a host runs when somebody else chooses its arguments and holds its stdio. */
export interface WorkerAdapter extends CommandLineRules {
  /** The name by which callers run it, such as `claude`. */
  command: string
  /** The path of its main script, if callers also run it as `node <script>`. */
  script?: RegExp
  /** The host's options. Workers that only their prompts tell apart have to have equal ones. */
  options?: unknown
  /** The flags that give it a working directory other than that of its process. */
  cwdFlags?: readonly string[]
  /** It sends a request again after a server error or a lost connection, so those do not end its turn. */
  retries?: boolean
  /** The tools whose call ends a turn, with no further model request. */
  finalTools?: readonly string[]
  /** Matches the user messages with which the host starts a turn by itself, such as a notification. They are no task. */
  ownPrompts?: RegExp
  /** Matches those with which it goes on after a final reply, as a Stop hook makes it do. They open no turn. */
  continuations?: RegExp
  /** It emits `hook` events. Without this, an assertion that a worker has none could not fail. */
  recordsHooks?: boolean
  /** Is on the screen once its terminal UI takes a prompt. Without this, `attachTui()` refuses the worker. */
  tuiReady?: RegExp
  /** The outside addresses that only its terminal UI tries by itself. They are refused, and fail no test. */
  tuiAddresses?: readonly string[]
  /** Says what to run for one launch. Several launches may be prepared at once. */
  prepare(context: WorkerContext): Promise<WorkerCommand>
}

/**
 * One launch. `llmUrl` is its own, so put that in a variable, a flag or a file in `launchDir`, and never in a
 * file that launches share. Which worker it is may be unknown until its first model request. `name` and `dir` are
 * then those of one that it could be.
 */
export interface WorkerContext extends AgentContext {
  /** The caller's arguments. */
  args: readonly string[]
  /** The caller's variables, with the user's over them. */
  env: Env
  /** False for `--version`, `--help` and the `otherCommands`. */
  isTask: boolean
  /** It waits for prompts in a terminal, where it may show dialogs that no other launch has. */
  isInteractive: boolean
  /** A host that starts with these variables counts as started by this launch, also in a pane of an older tmux server. */
  lineageEnv: Env
  /** A folder for this launch alone. */
  launchDir: string
  /** For what the host's log and the model traffic do not show, such as `error` events. */
  emit(event: EventInit): void
  /** Fails the test at once. */
  fail(error: Error): void
  /** Adds labelled lines to each failure of this worker. */
  addEvidence(describe: () => readonly Evidence[]): void
  /** Reports an option that has no effect. Under `strict` it fails the test. */
  warn(message: string): void
  /** Adds what coverage needs to the variables of a program that the host will start with few of its own. */
  instrument?<E extends Env>(env: E): E
  /** Runs when the process has ended, or the launch has failed. */
  defer(cleanup: () => void | Promise<void>): void
}

export interface PendingWork {
  /** Completes "The worker ...". */
  what: string
  /** When it began, for work whose end may never show. Such work counts for a few seconds only. */
  since?: number
}

export interface WorkerCommand {
  command: string
  /** All of them: the caller's, and any that the adapter adds. */
  args: readonly string[]
  /** Set over the caller's variables. `undefined` removes one. */
  env?: Env
  /**
   * Reads the host's log of a session that `llm.sessionOf` found in a model request, as far as it has been written. It
   * is called repeatedly during a turn, and a `turn.end` in the log gives the turn its status.
   * Leave it out if there is no log: the events then come from the model traffic, and `sessionLog()` is refused.
   */
  readLog?(session: string): Promise<LoggedEvent[]>
  /** Gets each event of the log or the model traffic once, and gives what goes on the timeline for it. */
  editEvent?(event: EventInit): EventInit
  /** What the host is doing that may lead to a model request, if it can tell. */
  pendingWork?(): PendingWork | undefined
  /** Labelled lines for each failure of the test, whichever agent it is about. */
  troupeEvidence?(): Evidence[]
  /** A last chance to report an error. It runs when the process has ended, and when the test ends while the process runs. */
  lastCheck?(): void | Promise<void>
}
