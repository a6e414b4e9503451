import { setMaxListeners } from 'node:events'
import { now } from '../../base/clock.ts'
import { abortable, settlesWithin } from '../../base/deadline.ts'
import { formatDuration, shorten } from '../../base/format.ts'
import { placeInHome } from '../../base/in-home.ts'
import { MIB, PROTOCOL_LINE_LIMIT } from '../../base/lines.ts'
import { messageOf } from '../../base/values.ts'
import type { Evidence } from '../../events/evidence.ts'
import type { EventInit, TroupeEvent } from '../../events/types.ts'
import type { Child, Exit } from '../../process/child.ts'
import { describeExit, isCrashOnStop } from '../../process/exit.ts'
import { killRunner, type RunningProcess } from '../../process/foreign.ts'
import { untilWaiting } from '../../process/until-waiting.ts'
import { startConfined } from '../../sandbox/confine/start.ts'
import { buildEnv, type Env, proxyEnv } from '../../sandbox/env.ts'
import { isAllowed, warnOrFail } from '../errors.ts'
import { extendCommand, extendEnv, type ProcessInfo } from '../extension.ts'
import type { AgentContext, Connection, LaunchContext, SpawnOptions } from '../host.ts'
import type { LaunchInternals, TroupeInternals } from '../internals.ts'
import type { AgentOptions } from '../types.ts'
import { WaitAborted } from '../wait-aborted.ts'
import type { Output } from './output.ts'
import { Questions } from './questions.ts'

const STOP_GRACE_MS = 2000
const CATCH_UP_MS = 500
const WITHHELD_LIMIT = 1000

export interface LaunchOptions {
  troupe: TroupeInternals
  context: AgentContext
  options: AgentOptions
  output: Output
  phase: number
  /** `how` reads "exited with code 1 after 1.2 s". */
  onExit(launch: Launch, how: string): void
}

/** What a `process.start` event says of a process that the agent did not start itself. */
export type Origin = Pick<TroupeEvent<'process.start'>, 'args' | 'cwd' | 'kept'>

/** One process of an agent, from its start to its exit. `boot()` starts it, or else `follow()` is given it. */
export class Launch implements LaunchInternals {
  child?: RunningProcess
  connection?: Connection
  endedBy?: 'stopped' | 'killed'
  /** It has ended in a way that no request to stop explains. */
  hasCrashed = false
  frozen = false
  booted?: Promise<void>
  /** The indexes of its model requests, if other launches may use the same mock at the same time. */
  requests?: Set<number>
  readonly questions: Questions = new Questions((event) => this.emit(event))
  #given: LaunchOptions
  /** The sessions of earlier tests. The host may still report their end. */
  readonly #formerSessions = new Set<string>()
  readonly #listeners: ((event: TroupeEvent) => void)[] = []
  readonly #ended = new AbortController()
  readonly #cleanups: (() => unknown)[] = []
  readonly #evidence: (() => readonly Evidence[])[] = []
  readonly #emitted = new WeakSet<TroupeEvent>()
  #spawning?: Promise<RunningProcess>
  /** Its `process.start` has been emitted. */
  #isAnnounced = false
  #exit?: Promise<Exit>
  #prebooted?: Promise<(session?: string) => Promise<Connection>>
  #launching?: Promise<Connection>
  #givenUp?: Promise<void>
  #withheld?: (() => unknown)[]
  #hasRunner = false
  /** It has caught up for the verdict, and gets no more time before it is ended. */
  #isJudged = false
  /** Set once it is about to be stopped. An exit with code 0 then counts as that stop. */
  #lastInput?: Promise<void>

  constructor(given: LaunchOptions) {
    this.#given = given
    setMaxListeners(0, this.signal)
  }

  get phase(): number {
    return this.#given.phase
  }

  get signal(): AbortSignal {
    return this.#ended.signal
  }

  /** Starts the process ahead of time. None of its events show until `boot()`. */
  async preboot(): Promise<void> {
    this.signal.throwIfAborted()
    this.#withheld = []
    this.#prebooted = this.#given.options.host.preboot?.(this.context())
    if (this.#prebooted) await abortable(this.#prebooted, this.signal)
  }

  async boot(session: string | undefined, signal: AbortSignal): Promise<Connection> {
    const { options, output } = this.#given
    signal.throwIfAborted()
    output.reset()
    for (const report of this.#withheld ?? []) report()
    this.#withheld = undefined
    this.#launching = this.#prebooted?.then((open) => open(session)) ?? options.host.launch(this.context(session))
    const connection = await abortable(this.#launching, signal)
    if (!this.child)
      throw new Error(`The ${options.host.name} adapter's launch() has to start its process with spawn().`)
    this.connect(connection)
    return connection
  }

  /** Follows a process that another program has started. It is on no agent's timeline until `moveTo()`. */
  follow(child: RunningProcess): void {
    this.child = child
    this.requests = new Set()
    this.#spawning = Promise.resolve(child)
    this.#exit = this.#followExit(child)
  }

  connect(connection: Connection): void {
    this.connection = connection
    this.#given.troupe.checkAtEnd(() => this.#lastCheck(connection, this.child as RunningProcess))
  }

  /** Ends its sessions once it is idle. The next `boot()` opens a new one. */
  async closeSessions(): Promise<void> {
    const connection = this.connection as Required<Connection>
    const closing = connection.idle('all').then(() => connection.closeSessions())
    this.#prebooted = Promise.resolve(await abortable(closing, this.signal))
    this.#lastInput = undefined
    this.#isJudged = false
  }

  /** Gives the process to another agent. Nothing of a process that is kept from an earlier test shows until `boot()`. */
  moveTo(given: LaunchOptions, origin: Origin): void {
    const child = this.child as RunningProcess
    const { troupe, context } = this.#given
    if (origin.kept) {
      for (const { session } of [...troupe.timeline.of(context.name), this.connection ?? {}] as { session?: string }[])
        if (session) this.#formerSessions.add(session)
      this.connection = undefined
      this.#withheld = []
    } else troupe.sandbox.reaper.agentStarted(child, given.context.name)
    this.#given = given
    for (const listener of this.#listeners) this.#subscribe(listener)
    this.#announce(child, origin)
  }

  /** Whether an event of its agent came from this launch. */
  owns(event: TroupeEvent): boolean {
    if (event.type === 'llm.request' || event.type === 'llm.response') return this.requests?.has(event.index) ?? true
    return this.#emitted.has(event)
  }

  emit(event: EventInit): void {
    if (event.session !== undefined && this.#formerSessions.has(event.session)) return
    this.#report(() => this.#emitted.add(this.#given.troupe.timeline.emit(this.#given.context.name, event)))
  }

  /** The last step before the verdict. At the test's end, a crash can no longer be told from the loss of a peer. */
  async catchUpForVerdict(): Promise<void> {
    await this.#catchUp()
    this.#isJudged = true
  }

  async setFrozen(frozen: boolean): Promise<void> {
    this.frozen = frozen
    await this.child?.signal(frozen ? 'SIGSTOP' : 'SIGCONT')
  }

  stop(): Promise<Exit> {
    return this.#end('stopped', (child) =>
      child.stop(
        STOP_GRACE_MS,
        this.connection?.askToStop?.bind(this.connection, this.#given.troupe.signal.aborted),
        () => this.#killAlone(child),
      ),
    )
  }

  /** Ends its own process and no other, as a crash does. */
  kill(): Promise<Exit> {
    return this.#end('killed', (child) => this.#killAlone(child))
  }

  killGroup(): Promise<Exit> {
    return this.#end('killed', async (child) => child.signal('SIGKILL'))
  }

  /** What the adapter adds to a failure. */
  evidence(): Evidence[] {
    return this.#evidence.flatMap((describe) => describe())
  }

  environment(adapters?: Env, last?: Env, role: ProcessInfo['role'] = 'terminal'): Record<string, string> {
    const { troupe, context, options } = this.#given
    const env = buildEnv(
      context.home,
      context.name,
      proxyEnv(context.proxyUrl),
      ...placeInHome([adapters, options.host.env], context.home),
      options.env,
      last,
    )
    return extendEnv(troupe, env, { agent: context.name, role })
  }

  /** What its adapter gets. */
  context(session?: string): LaunchContext & Required<Pick<LaunchContext, 'instrument'>> {
    const { context, options } = this.#given
    return {
      ...context,
      session,
      phase: this.phase,
      isIntercepted: this.#given.troupe.isIntercepted || this.#given.troupe.helpers.size > 0,
      signal: this.signal,
      spawn: (command, args, spawnOptions = {}) => {
        if (this.#spawning) throw new Error(`The ${options.host.name} adapter called spawn() twice in one launch.`)
        if (this.endedBy) throw new WaitAborted(`It was ${this.endedBy} before it started.`, true)
        const spawning = this.#spawn(command, args, spawnOptions)
        this.#spawning = spawning
        return spawning
      },
      instrument: (env) => extendEnv(this.#given.troupe, env, { agent: context.name, role: 'child' }),
      emit: (event) => this.emit(event),
      ask: (question, respond) =>
        void this.questions
          .ask(question, respond, this.phase, this.#given.options.permissions)
          .catch((error) => this.#given.troupe.fail(error)),
      wouldFail: (error) => {
        const { troupe } = this.#given
        return troupe.options.strict && !isAllowed(troupe, { ...error, agent: context.name, seq: 0, time: now() })
      },
      addEvidence: (describe) => void this.#evidence.push(describe),
      fail: (error) => this.#given.troupe.fail(error),
      warn: (message) =>
        this.#report(() => warnOrFail(this.#given.troupe, `${context.name} (${options.host.name}): ${message}`)),
      subscribe: (listener) => {
        this.#listeners.push(listener)
        this.#subscribe(listener)
      },
      // An adapter may still be setting up when the launch has been given up.
      defer: (cleanup) => void (this.signal.aborted ? cleanup() : this.#cleanups.push(cleanup)),
    }
  }

  #subscribe(listener: (event: TroupeEvent) => void): void {
    const { troupe, context } = this.#given
    this.#cleanups.push(troupe.timeline.subscribe((event) => event.agent === context.name && listener(event)))
  }

  async #end(how: 'stopped' | 'killed', act: (child: RunningProcess) => Promise<unknown>): Promise<Exit> {
    const { connection } = this
    if (connection && !this.signal.aborted && !this.frozen) {
      if (how === 'stopped' && !this.#given.troupe.signal.aborted)
        await this.#lastCheck(connection, this.child as RunningProcess)
      if (!this.#isJudged) await this.#catchUp()
    }
    if (this.child?.isAlive() ?? !this.signal.aborted) this.endedBy = how
    const child = await this.#spawning?.catch(() => undefined)
    if (!child || !this.#exit) {
      this.#givenUp ??= this.#giveUp(how)
      await this.#givenUp
      return { code: null, signal: null }
    }
    if (!this.signal.aborted) {
      // While it lives, its children can be told by descent, whatever they did to their environment.
      await this.#given.troupe.sandbox.reaper.scan()
      await act(child)
    }
    return this.#exit
  }

  async #killAlone(child: RunningProcess): Promise<void> {
    await (this.#hasRunner ? killRunner(child) : child.killAlone())
  }

  async #giveUp(how: 'stopped' | 'killed'): Promise<void> {
    await this.#cleanUp()
    this.#ended.abort(new WaitAborted(`It was ${how} before it started.`, true))
    // The adapter goes on until its spawn() throws. Until then it may write files, which would bring a removed home
    // back or get in the way of the next launch.
    await settlesWithin(STOP_GRACE_MS, Promise.resolve(this.#launching ?? this.#prebooted))
  }

  // Before it is ended, the host writes out its log, so that every event that the test has seen is in there.
  // This also lets a crash that is under way finish, so that it does not pass for the end that the test asked for.
  async #catchUp(): Promise<void> {
    const { connection, child } = this
    if (!child || this.signal.aborted || this.frozen) return
    const synced = connection?.sync?.()
    // A host that is crashing may reject the call.
    if (synced) await settlesWithin(CATCH_UP_MS, Promise.race([synced.catch(() => child.exited), child.exited]))
  }

  // A host with `sync` is asked whether it has caught up. Any other may still be acting on its last input.
  async #finishLastInput(connection: Connection, child: RunningProcess): Promise<void> {
    if (connection.sync) return
    this.#lastInput ??= untilWaiting(child.pid, this.#exit)
    await this.#lastInput
  }

  async #lastCheck(connection: Connection, child: RunningProcess): Promise<void> {
    if (this.signal.aborted) return
    await this.#finishLastInput(connection, child)
    await connection.lastCheck?.()
  }

  #refuseLongLine(start: string): boolean {
    const { troupe, context } = this.#given
    const headline = `${context.name} sent a message of more than ${PROTOCOL_LINE_LIMIT / MIB} MiB, which is the most that a troupe reads.`
    troupe.fail(new Error(troupe.describe(headline, [['It began', [shorten(start)]]])))
    return true
  }

  #passLine(line: string, onStdoutLine: (line: string) => boolean): boolean {
    try {
      return onStdoutLine(line)
    } catch (cause) {
      const { troupe, context, options } = this.#given
      const headline = `The ${options.host.name} adapter's onStdoutLine threw on a line of ${context.name}: ${messageOf(cause)}`
      troupe.fail(new Error(troupe.describe(headline, [['Line', [shorten(line)]]]), { cause }))
      return false
    }
  }

  async #spawn(command: string, args: readonly string[], { env, onStdoutLine, runner }: SpawnOptions): Promise<Child> {
    const { context } = this.#given
    const { extensions } = this.#given.troupe
    const all = [...placeInHome(args, context.home), ...(context.userArgs ?? [])]
    const commandLine = extendCommand(extensions, [command, ...all], { agent: context.name, role: 'host' })
    this.#hasRunner = runner !== undefined
    const [program, ...rest] = [...(runner ?? []), ...commandLine]
    const child = await startConfined(program as string, rest, {
      cwd: context.cwd,
      env: this.environment(env, undefined, 'host'),
      onOutput: (stream, line) => {
        for (const extension of extensions) extension.onOutput?.(line, context.name)
        this.#report(() => this.#given.output.add(stream, line))
      },
      onProtocolLine:
        onStdoutLine && ((line, isCut) => (isCut ? this.#refuseLongLine(line) : this.#passLine(line, onStdoutLine))),
    })
    this.child = child
    this.#given.troupe.sandbox.reaper.agentStarted(child, context.name)
    this.#announce(child)
    this.#exit = this.#followExit(child)
    return child
  }

  #announce({ pid }: RunningProcess, origin?: Origin): void {
    this.#isAnnounced = true
    const { troupe, context } = this.#given
    this.emit({ type: 'process.start', pid, phase: this.phase, ...troupe.versions.of(context.name), ...origin })
  }

  async #followExit(child: RunningProcess): Promise<Exit> {
    const started = now()
    const exit = await child.exited
    if (this.#lastInput && exit.code === 0) this.endedBy ??= 'stopped'
    this.hasCrashed = this.connection !== undefined && isCrashOnStop(exit) && !this.connection.isUsualExit?.(exit.code)
    const hasFailedToStop = this.endedBy === 'stopped' && this.hasCrashed
    const wasEnded = this.endedBy !== undefined && !hasFailedToStop
    const how = `${wasEnded ? `was ${this.endedBy}` : describeExit(exit)} after ${formatDuration(now() - started)}`
    // When a worker ends is its parent's business.
    const expected = wasEnded || (this.#given.options.spawnedBy !== undefined && !hasFailedToStop)
    if (this.#isAnnounced) await this.#given.troupe.sandbox.reaper.agentExited(child)
    await this.#cleanUp()
    if (this.#isAnnounced) this.emit({ type: 'process.exit', ...exit, expected, phase: this.phase })
    this.#ended.abort(
      new WaitAborted(`It ${how}, before ${this.connection ? 'the wait ended' : 'it was ready'}.`, expected),
    )
    this.#given.onExit(this, how)
    return exit
  }

  async #cleanUp(): Promise<void> {
    for (let cleanup = this.#cleanups.pop(); cleanup; cleanup = this.#cleanups.pop()) {
      try {
        await cleanup()
      } catch (error) {
        this.#given.troupe.fail(error as Error)
      }
    }
  }

  #report(report: () => unknown): void {
    if (!this.#withheld) report()
    else if (this.#withheld.length < WITHHELD_LIMIT) this.#withheld.push(report)
  }
}
