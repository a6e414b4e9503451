import { join } from 'node:path'
import { parseJsonLine } from '../../../base/json-lines.ts'
import type { LaunchContext, PendingWork } from '../../../core/host.ts'
import { type Declaration, findDeclaration, type HookSource } from './declarations.ts'
import { type HookRules, judge } from './judge.ts'
import type { WayIn } from './protocol.ts'
import { type RecordedRun, RunReader } from './runs.ts'

/** How long the test's end, and the host's, wait for hooks in the background. */
const LAST_RUNS_MS = 2000
const SHOWN_LENGTH = 2000
/** The hooks that decide whether a turn starts, and whether it goes on. */
const AROUND_TURN = /^(UserPromptSubmit|BeforeAgent|Stop|AfterAgent)$/

export interface HookSetup {
  /** A folder of this launch's own. */
  dir: string
  rules: HookRules
  /** The session of the subagent that a hook's input is about, if it is about one. */
  subagentOf?(input: { session_id?: string; agent_id?: string }): string | undefined
  sources(root?: string): HookSource[]
}

/** What a host itself says of a run. */
export interface HookReport extends Partial<Pick<Declaration, 'file' | 'plugin'>> {
  name: string
  session?: string
  stdout?: string
  stderr?: string
  code?: number
  outcome: 'ok' | 'blocked' | 'failed'
  /** The host's words for what went wrong. */
  problem?: string
}

/** Puts each run of a command hook on the timeline, with an error for each that has failed. */
export class CommandHooks {
  /** For the script or the preload through which the host's hooks are recorded. */
  readonly way: WayIn
  readonly #setup: HookSetup
  readonly #emit: LaunchContext['emit']
  readonly #reader: RunReader
  readonly #declarations = new Map<string, Declaration | undefined>()
  /** How many recorded runs, and how many of their failures, the host has yet to report. */
  readonly #unreported = new Map<string, number>()
  readonly #reports: HookReport[] = []

  constructor(context: Pick<LaunchContext, 'emit' | 'defer'>, setup: HookSetup) {
    const { dir } = setup
    this.way = { dir, log: join(dir, 'log', 'runs.jsonl'), texts: join(dir, 'texts') }
    this.#setup = setup
    this.#emit = context.emit
    this.#reader = new RunReader(context, this.way, (run) => this.#onRun(run))
    context.defer(async () => {
      await this.settle()
      this.#reader.close()
      this.#takeReports()
    })
  }

  /** Emits at once the runs that have ended. */
  catchUp(): void {
    this.#reader.catchUp()
  }

  /** A running hook after which the host may call its model. */
  get pendingWork(): PendingWork | undefined {
    const names = this.#reader.inputsOfRunning.map(
      (text) => parseJsonLine<{ hook_event_name?: string }>(text)?.hook_event_name ?? '',
    )
    const name = names.find((each) => AROUND_TURN.test(each))
    return name ? { what: `is running a ${name} hook` } : undefined
  }

  /** Waits a little for the hooks that run in the background. */
  settle(): Promise<void> {
    return this.#reader.settle(LAST_RUNS_MS)
  }

  /** Adds what no recorder saw: a hook that the host starts without a shell, or a refusal that our rules do not know. */
  report(report: HookReport): void {
    this.#reports.push(report)
    this.#reader.catchUp()
    this.#takeReports()
  }

  #onRun(run: RecordedRun): void {
    const { command, stdout, stderr, code } = run
    const input = parseJsonLine<Record<string, unknown>>(run.stdin)
    const name = input?.hook_event_name
    // A host runs other commands of the user's in the same way, such as that of a status line.
    if (input && typeof name === 'string') {
      const { file, plugin, hook } = this.#find(name, run) ?? {}
      const { outcome, problem } = judge(this.#setup.rules, name, run, hook)
      const session = this.#setup.subagentOf?.(input) ?? (input.session_id as string | undefined)
      const { anyRun, sameRun, failure } = keysOf({ name, stdout, outcome })
      for (const key of [anyRun, sameRun, ...(outcome === 'failed' ? [failure] : [])])
        this.#unreported.set(key, (this.#unreported.get(key) ?? 0) + 1)
      this.#emit({ type: 'hook', name, plugin, outcome, code, command, input, stdout, stderr, args: [input], session })
      if (problem) this.#fail({ name, file, stdout, stderr, outcome, problem }, command)
    }
    this.#takeReports()
  }

  #find(name: string, { command, root }: RecordedRun): Declaration | undefined {
    const key = JSON.stringify([name, command, root])
    if (!this.#declarations.has(key)) {
      const sources = this.#setup.sources(root || undefined)
      const inPlugin = root && sources[0] ? { file: root, plugin: sources[0].plugin } : undefined
      this.#declarations.set(key, findDeclaration(sources, name, command) ?? inPlugin)
    }
    return this.#declarations.get(key)
  }

  // A report may be about a run that is still open, so it waits for those.
  #takeReports(): void {
    if (!this.#reader.isIdle) return
    for (const report of this.#reports.splice(0)) {
      const { name, plugin, session, stdout = '', stderr = '', code = null, outcome, problem } = report
      const { anyRun, sameRun, failure } = keysOf(report)
      const isKnownFailure = outcome === 'failed' && this.#take(failure)
      if (!this.#take(report.stdout === undefined ? anyRun : sameRun) && !isKnownFailure) {
        const input = { hook_event_name: name, session_id: session }
        this.#emit({ type: 'hook', name, plugin, outcome, code, input, stdout, stderr, args: [input], session })
      }
      if (problem && !isKnownFailure) this.#fail(report)
    }
  }

  #take(key: string): boolean {
    const count = this.#unreported.get(key) ?? 0
    if (count > 1) this.#unreported.set(key, count - 1)
    else this.#unreported.delete(key)
    return count > 0
  }

  #fail({ name, file, stdout, stderr, problem }: HookReport, command?: string): void {
    const details = Object.entries({ Command: command, Stderr: stderr, Stdout: stdout }).flatMap(([label, text]) =>
      text?.trim() ? `${label}: ${text.trim().slice(0, SHOWN_LENGTH)}` : [],
    )
    const text = [`The ${name} hook${file ? ` in ${file}` : ''} ${problem}.`, ...details].join('\n')
    this.#emit({ type: 'error', source: 'hook', text })
  }
}

/** A host's report has no id that a recorder sees, so the two are paired by what they have in common. */
function keysOf({ name, stdout }: HookReport): Record<'anyRun' | 'sameRun' | 'failure', string> {
  return { anyRun: name, sameRun: `${name}:${stdout}`, failure: `${name}!` }
}
