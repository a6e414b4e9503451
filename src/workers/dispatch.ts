import { once } from 'node:events'
import { join, resolve } from 'node:path'
import type { LlmRequest } from '../../mock-llm/index.ts'
import { flagValue } from '../base/flags.ts'
import { messageOf } from '../base/values.ts'
import type { TroupeInternals } from '../core/internals.ts'
import { HOME_MARKER } from '../process/reaper.ts'
import { readRow } from '../process/table.ts'
import { type Candidate, chooseByPrompt, narrowAtStart, UnclearLaunch } from './choose.ts'
import { isTask as asksForTask, hostOfNpx, subcommandOf } from './command-line.ts'
import { LAUNCH_VARIABLE, withoutOwn } from './environment.ts'
import { describeAttempt, type KnownCommand, unmatchedError } from './errors.ts'
import { Exits } from './exits.ts'
import { lineage, PROGRAMS, TEST } from './options.ts'
import type { ShimRequest } from './shim-server.ts'
import { execScript, NPX, refusalScript, type Shims } from './shims.ts'
import { startRun } from './start.ts'
import { type Attempt, adapterOf, type Run, type Worker } from './worker.ts'

/** Answers the shims: finds the worker of each launch, and has it prepared. */
export class Dispatcher {
  readonly runs: Run[] = []
  /** The requests that have not been answered. */
  readonly pending = new Set<Promise<unknown>>()
  readonly exits: Exits
  readonly #troupe: TroupeInternals
  readonly #workers: ReadonlyMap<string, Worker>
  readonly #shims: Shims
  readonly #known: readonly KnownCommand[]

  constructor(
    troupe: TroupeInternals,
    workers: ReadonlyMap<string, Worker>,
    shims: Shims,
    known: readonly KnownCommand[],
  ) {
    this.#troupe = troupe
    this.#workers = workers
    this.#shims = shims
    this.#known = known
    this.exits = new Exits(shims)
  }

  /** Whether a shim is running whose worker is not known yet. One that stays alive may stay so until its first prompt. */
  get isStarting(): boolean {
    const isUnassigned = ({ worker, launch, waitsOn }: Run): boolean => !worker && !waitsOn && !launch.signal.aborted
    const hasAsked = (pid: number): boolean => this.runs.some(({ row }) => row.pid === pid)
    return this.pending.size > 0 || this.runs.some(isUnassigned) || !this.exits.ownShims.every(hasAsked)
  }

  runsOf(name: string): Run[] {
    return this.runs.filter(({ worker }) => worker?.name === name)
  }

  /** Resolves with the shell script for the shim. A launch that cannot run fails the test. */
  answer(request: ShimRequest): Promise<string> {
    const answer: Promise<string> = this.#answer(request).finally(() => this.pending.delete(answer))
    this.pending.add(answer)
    return answer
  }

  async #answer(request: ShimRequest): Promise<string> {
    const known = [...this.#known, ...[...this.#workers.values()].map(adapterOf)]
    const asked = request.command === NPX ? hostOfNpx(request.args, known) : request
    if (!asked) return this.#shims.passOn(request)
    const { command, args } = asked
    const caller = this.#callerOf(request)
    const candidates = this.#candidatesOf(request.owner, command, caller)
    const adapter = candidates[0] && adapterOf(candidates[0].worker)
    const cwd = resolve(request.cwd, flagValue(args, ...(adapter?.cwdFlags ?? [])) ?? '')
    const attempt = { caller, command, facts: { args, cwd } }
    const isTask = asksForTask(args, adapter)
    // A caller that only looks for what is installed is told that this is not.
    if (!isTask && !adapter) return refusalScript(`${command} is not installed: the test has no worker for it.`)
    try {
      const open = isTask ? narrowAtStart(candidates, attempt.facts) : candidates
      if (open.length === 0) throw this.#unmatched(attempt, candidates)
      // A caller hears of an exit before the troupe does. The launch that it makes then has to come after that exit.
      await Promise.all(this.runs.map(untilExitIsLogged))
      const row = await readRow(request.pid)
      if (!row || this.#troupe.signal.aborted) return refusalScript(`${command} was not started: its test has ended.`)
      // Under another PID namespace, the number would be that of some other process.
      if (!row.command().includes(`/${request.command}`) && (await readRow(row.pid)))
        throw new Error(`${caller} ran ${command} where the test cannot see the process, such as in a container.`)
      const id = `launch-${this.runs.length + 1}`
      const presumed = (open[0] as Candidate).worker
      const rules = adapterOf(presumed)
      const waitsOn = isTask ? rules.waitsOn?.({ ...request, args, subcommand: subcommandOf(args, rules) }) : undefined
      // The test's own process is outside the sandbox. A program or a terminal that the troupe runs for it is inside.
      const isFromOutside = caller === TEST && request.owner !== PROGRAMS && !this.#isInOwnTerminal(request)
      const { run, program } = startRun(
        this.#troupe,
        { ...attempt, id, row, isTask, presumed, waitsOn, isInteractive: request.inTerminal && waitsOn === 'stdin' },
        {
          callersEnv: isFromOutside ? withoutOwn(request.env) : request.env,
          launchDir: join(this.#shims.dir, 'launches', id),
          isKnown: isTask && open.length === 1,
          choose: (first) => this.#choose(first, attempt, open, candidates),
          readExit: async () =>
            (await this.#troupe.sandbox.confinement?.exitOf(request.pid)) ?? this.exits.read(request),
        },
      )
      this.runs.push(run)
      const { commandLine, env } = await program.catch((cause) => {
        throw new Error(`${caller} ran ${command}, and it could not be started: ${messageOf(cause)}`, { cause })
      })
      const [file = '', ...rest] = commandLine
      const confinement = isFromOutside ? this.#troupe.sandbox.confinement : undefined
      const whole = { command: file, args: rest, cwd: request.cwd, env: this.#shims.addTo(env, request.owner) }
      const prefix = await confinement?.entryPrefix(request.pid, whole)
      return execScript([...(prefix ?? []), ...commandLine], request.env, whole.env)
    } catch (error) {
      return refusalScript(this.#fail(error, attempt).message.split('\n')[0] as string)
    }
  }

  #choose(
    { text: prompt, session }: LlmRequest,
    attempt: Attempt,
    open: Candidate[],
    all: Candidate[],
  ): Worker | undefined {
    const asked = { ...attempt, facts: { ...attempt.facts, prompt } }
    try {
      const worker = chooseByPrompt(open, asked.facts, session)
      if (worker) return worker
      throw this.#unmatched(asked, all)
    } catch (error) {
      return void this.#fail(error, asked)
    }
  }

  #callerOf({ owner, env }: ShimRequest): string {
    const above = this.runs.find(({ id }) => id === env[LAUNCH_VARIABLE])
    if (above) return (above.worker ?? above.presumed).name
    return this.#isTest(owner) ? TEST : owner
  }

  #isInOwnTerminal({ inTerminal, env }: ShimRequest): boolean {
    return inTerminal && env[HOME_MARKER] === this.#troupe.sandbox.home
  }

  #isTest(owner: string): boolean {
    return owner === PROGRAMS || this.#workers.has(owner)
  }

  #candidatesOf(owner: string, command: string, caller: string): Candidate[] {
    const parents = [
      ...(caller === TEST ? [] : lineage(this.#troupe.agents, caller)),
      ...(this.#isTest(owner) ? [TEST] : []),
    ]
    return [...this.#workers.values()].flatMap((worker) => {
      const distance = parents.indexOf(worker.options.spawnedBy as string)
      if (distance === -1 || adapterOf(worker).command !== command) return []
      // Of the test's workers, the one whose executable was run comes first.
      return { worker, distance: distance + (parents[distance] === TEST && worker.name !== owner ? 1 : 0) }
    })
  }

  #unmatched(attempt: Attempt, candidates: readonly Candidate[]): Error {
    const known = this.#known.find(({ command }) => command === attempt.command)
    const others = candidates.map(({ worker }) => worker)
    return unmatchedError(this.#troupe, attempt, others, known)
  }

  #fail(thrown: unknown, attempt: Attempt): Error {
    const headline = `${attempt.caller} ran ${attempt.command}, ${messageOf(thrown)}`
    const error =
      thrown instanceof UnclearLaunch
        ? new Error(this.#troupe.describe(headline, describeAttempt(attempt)))
        : (thrown as Error)
    this.#troupe.fail(error)
    return error
  }
}

async function untilExitIsLogged({ row, launch }: Run): Promise<void> {
  if (!launch.signal.aborted && (await readRow(row.pid))?.start !== row.start && !launch.signal.aborted)
    await once(launch.signal, 'abort')
}
