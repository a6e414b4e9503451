import type { MockLlm } from '../../../mock-llm/index.ts'
import { abortable } from '../../base/deadline.ts'
import { formatValue, quote } from '../../base/format.ts'
import { placeInHome } from '../../base/in-home.ts'
import { aBoolean } from '../../base/options.ts'
import type { EventOf, EventPattern, TroupeEvent } from '../../events/types.ts'
import type { Exit } from '../../process/child.ts'
import type { WaitOptions } from '../../scenario/define.ts'
import type { CallOptions, ToolResult, Turn } from '../../scenario/protocol.ts'
import { checkCapability, needCapability } from '../capabilities.ts'
import { methodOf, type Starter } from '../extension.ts'
import type { Capability, Connection } from '../host.ts'
import { inject } from '../inject.ts'
import { setTarget } from '../internals.ts'
import type { ModelConnection } from '../model-backend.ts'
import type { Loaded } from '../parts.ts'
import type { TroupeState } from '../state.ts'
import type { Agent, CrashOptions, FaultOptions, KillOptions } from '../types.ts'
import { waitFor } from '../wait-for.ts'
import { forwardApi } from './api.ts'
import type { AgentContext } from './context.ts'
import { checkExpanded, runInvocation } from './invoke.ts'
import type { Launch } from './launch.ts'
import { Lifecycle } from './lifecycle.ts'
import { nameAgent } from './name-agent.ts'
import { applyPolicy, checkAnswer } from './permissions.ts'
import { findTargets } from './pool.ts'
import { type ScenarioRun, startScenario } from './scenario.ts'
import { readSessionLog } from './session-log.ts'
import type { AgentSetup } from './setup.ts'
import { runTurn } from './turn.ts'
import { writeLine } from './write-line.ts'

const NO_LIMIT = Number.POSITIVE_INFINITY

interface AgentServers {
  llm: MockLlm
  /** Set if a backend answers in place of a script. */
  model?: ModelConnection
  realModel?: AgentContext['model']
  proxyUrl: string
  starter?: Starter
}

export class TroupeAgent implements Agent {
  readonly name: string
  readonly llm: MockLlm
  readonly setup: AgentSetup
  readonly lifecycle: Lifecycle
  /** The scenario module of the latest launch. */
  scenario?: ScenarioRun
  readonly #troupe: TroupeState
  readonly #model?: ModelConnection
  #directCalls = 0

  constructor(troupe: TroupeState, setup: AgentSetup, { llm, model, realModel, proxyUrl, starter }: AgentServers) {
    this.name = setup.context.name
    this.llm = llm
    this.setup = setup
    this.#troupe = troupe
    this.#model = model
    const context = { ...setup.context, llmUrl: llm.url, model: realModel, proxyUrl }
    this.lifecycle = new Lifecycle(troupe, context, setup.options, llm, starter)
    setTarget({ troupe, agent: this.lifecycle }, this, this.events)
    applyPolicy(troupe, this, setup.options.permissions)
  }

  get session(): string {
    return this.lifecycle.session as string
  }

  get cwd(): string {
    return this.lifecycle.context.cwd
  }

  get pid(): number {
    return (this.lifecycle.launch.child?.pid ?? this.lifecycle.formerPid) as number
  }

  get executable(): string {
    const { name = 'The troupe', executable } = this.lifecycle.starter ?? {}
    if (executable) return executable
    throw new Error(`${name} starts ${this.name}, so it has no executable to hand on. Give it spawnedBy: 'test'.`)
  }

  get api(): unknown {
    this.#needOwnProcess('api')
    return forwardApi(this.lifecycle.api, (name, args) => {
      const boots = this.lifecycle.launch.connection?.bootingCalls?.includes(name)
      const timeout = boots ? this.#troupe.options.bootTimeout : undefined
      return this.#call(`api.${name}()`, `never returned from api.${name}()`, { timeout }, ({ api }) =>
        this.#troupe.sandbox.track(Reflect.apply(Reflect.get(api as object, name), api, args)),
      )
    })
  }

  get events(): readonly TroupeEvent[] {
    return this.#troupe.timeline.of(this.name)
  }

  waitFor<const P extends EventPattern>(pattern: P, options?: WaitOptions): Promise<EventOf<P>> {
    return waitFor({ troupe: this.#troupe, agent: this.lifecycle }, pattern, options)
  }

  prompt(text: string, options?: CallOptions): Promise<Turn> {
    return this.#call(
      `prompt(${quote(String(text))})`,
      `did not complete a turn for the prompt ${quote(String(text))}`,
      options,
      async (connection, signal) => {
        this.#need('prompt', connection.prompt)
        if (typeof text !== 'string') throw new TypeError(`prompt() takes a string, got ${formatValue(text)}.`)
        const before = this.events.length
        const attempt = (): Promise<Turn> => runTurn(this.#troupe.timeline, this.name, connection, text, signal)
        const turn = await (this.#model?.runTurn(attempt, signal) ?? attempt())
        await connection.sync?.()
        await checkExpanded(connection, text, this.events.slice(before))
        return turn
      },
      text,
    )
  }

  loaded(options?: CallOptions): Promise<Loaded> {
    return this.#call('loaded()', 'never said what it has loaded', options, async (connection) =>
      this.#need('loaded', connection.loaded).call(connection),
    )
  }

  invoke(name: string, args = '', options?: CallOptions): Promise<Turn> {
    const text = `invoke(${[name, ...(args === '' ? [] : [args])].map((each) => quote(String(each))).join(', ')})`
    const work = async (connection: Connection, signal: AbortSignal): Promise<Turn> => {
      const invoke = this.#need('invoke', connection.invoke)
      if (typeof name !== 'string' || typeof args !== 'string')
        throw new TypeError(`invoke() takes a name and a string of arguments, got ${formatValue([name, args])}.`)
      const bare = name.replace(/^[/$]/, '')
      const start = (): Promise<void> => invoke.call(connection, bare, args)
      const attempt = (): Promise<Turn> => runInvocation(this.#troupe.timeline, this.name, connection, start, signal)
      const turn = await (this.#model?.runTurn(attempt, signal) ?? attempt())
      await connection.sync?.()
      await checkExpanded(connection, `/${bare} ${args}`, turn.events, true)
      return turn
    }
    return this.#call(text, `did not complete ${text}`, options, work, args)
  }

  write(line: string): Promise<void> {
    const text = `write(${quote(String(line))})`
    return this.#call(text, `did not take ${text}`, undefined, async (connection) => writeLine(connection, line), line)
  }

  callTool(name: string, args: unknown = {}, options?: CallOptions): Promise<ToolResult> {
    const text = `callTool(${formatValue(name)}, ${formatValue(args).slice(0, 200)})`
    return this.#call(
      text,
      `never returned from ${text}`,
      options,
      async (connection) => {
        const callTool = this.#need('callTool', connection.callTool)
        // A session does not record the test's own tool calls, but they send and receive messages like any other.
        const { timeline } = this.#troupe
        const own = { agent: this.name, name, callId: `direct-${++this.#directCalls}`, direct: true } as const
        timeline.note({ type: 'tool.call', ...own, args })
        const result = await callTool.call(connection, name, placeInHome(args, this.#troupe.sandbox.home))
        timeline.note({ type: 'tool.result', ...own, ...result })
        return result
      },
      args,
    )
  }

  idle(options?: CallOptions): Promise<void> {
    return this.#call('idle()', 'never went idle', options, async (connection) => void (await connection.idle('main')))
  }

  interrupt(options?: CallOptions): Promise<void> {
    return this.#call('interrupt()', 'did not end its turn when interrupted', options, async (connection) => {
      await this.#need('interrupt', connection.interrupt).call(connection)
      await connection.idle('main')
    })
  }

  compact(options?: CallOptions): Promise<void> {
    return this.#betweenTurns('compact', 'did not compact its conversation', options)
  }

  clear(options?: CallOptions): Promise<void> {
    return this.#betweenTurns('clear', 'did not start a new session', options)
  }

  answer(ask: TroupeEvent<'permission.ask' | 'question'>, answer: unknown): Promise<void> {
    return this.#call(
      `answer(${formatValue(answer)})`,
      `did not take the answer to a ${ask?.type === 'question' ? 'question' : 'permission ask'}`,
      undefined,
      async (connection) => {
        if (ask?.type === 'question') return this.lifecycle.launch.questions.answer(this.events, ask, answer)
        const answerPermission = this.#need('permissions', connection.answerPermission)
        checkAnswer(this.events, ask, answer)
        await answerPermission.call(connection, ask.id, answer === 'allow')
      },
    )
  }

  sessionLog(session?: string): Promise<TroupeEvent[]> {
    return readSessionLog(this.#troupe, this.lifecycle, session)
  }

  stop(options?: FaultOptions): Promise<Exit> {
    return this.#fault('stop', options, (launches) => {
      const { timeline } = this.#troupe
      const call = timeline.note({ type: 'call.start', ...this.#label('stop()') })
      return this.lifecycle
        .end('stop', launches)
        .finally(() => timeline.note({ type: 'call.end', agent: this.name, call }))
    })
  }

  kill(options?: KillOptions): Promise<Exit> {
    return this.#fault('kill', options, (launches) => {
      if (!this.lifecycle.gone.aborted) this.#emitFault('kill', launches, options?.group ? { group: true } : {})
      return this.lifecycle.end(options?.group ? 'killGroup' : 'kill', launches)
    })
  }

  restart(options?: FaultOptions): Promise<void> {
    const site = new Error()
    // The stop and the boot each have their own deadline.
    const spec = {
      kind: 'work',
      call: this.#label('restart()'),
      headline: () => `${this.name} did not restart`,
      timeout: NO_LIMIT,
    } as const
    return this.#fault('restart', options, (launches) =>
      this.#troupe.wait(spec, async (signal) => {
        this.#needOwnProcess('restart()')
        checkCapability(this.setup.options.host, 'restart')
        signal.throwIfAborted()
        this.#emitFault('restart', launches)
        await this.lifecycle.restart(site)
        this.startScenario()
      }),
    )
  }

  freeze(options?: FaultOptions): Promise<void> {
    return this.#fault('freeze', options, (launches) => this.#freezeOrThaw('freeze', launches))
  }

  thaw(options?: FaultOptions): Promise<void> {
    return this.#fault('thaw', options, (launches) => this.#freezeOrThaw('thaw', launches))
  }

  crashOnNextWrite(file: string | RegExp, options?: CrashOptions): Promise<void> {
    return methodOf(this.#troupe.extensions, 'crashOnNextWrite')(this, file, options)
  }

  finished(): Promise<void> {
    return (
      this.scenario?.verdict ??
      Promise.reject(new Error(`${this.name} runs no scenario module. Spawn it with { scenario: './file.ts' }.`))
    )
  }

  /** Ends its processes and closes its mock. */
  async dismiss(how: 'stop' | 'kill' = 'stop'): Promise<void> {
    await Promise.all([
      this.lifecycle.end(how === 'kill' ? 'killGroup' : how),
      this.lifecycle.spare?.killGroup(),
    ]).finally(() => this.llm.close())
  }

  /** Starts its scenario module, unless this launch has one already. */
  startScenario(): void {
    const { launch } = this.lifecycle
    if (!this.setup.scenario || this.scenario?.launch === launch) return
    this.#need('scenario', launch.connection?.runScenario)
    const evidence = () => this.lifecycle.evidence()
    this.scenario = startScenario({ state: this.#troupe, agent: this, launch, evidence }, this.setup.scenario)
  }

  #call<T>(
    text: string,
    failure: string,
    options: CallOptions | undefined,
    work: (connection: Connection, signal: AbortSignal) => Promise<T>,
    input?: unknown,
  ): Promise<T> {
    const { lifecycle } = this
    return this.#troupe.wait(
      {
        kind: 'work',
        call: this.#label(text),
        headline: () => `${this.name} ${failure}`,
        evidence: () => lifecycle.evidence(),
        timeout: options?.timeout,
        ends: lifecycle.restarting ? lifecycle.gone : lifecycle.launch.signal,
      },
      async (signal) => {
        this.#needOwnProcess(text.replace(/\(.*/s, '()'))
        const starting = lifecycle.restarting ?? (lifecycle.launch.connection ? undefined : lifecycle.booting)
        if (starting) await abortable(starting, signal)
        const showing = this.#troupe.sandbox.confinement?.show(input)
        if (showing) await showing
        signal.throwIfAborted()
        return abortable(work(lifecycle.launch.connection as Connection, signal), signal).catch((error) => {
          throw nameAgent(error, `${this.name}.${text} failed`, signal)
        })
      },
    )
  }

  #betweenTurns(method: 'compact' | 'clear', failure: string, options?: CallOptions): Promise<void> {
    return this.#call(`${method}()`, failure, options, async (connection) => {
      const act = this.#need(method, connection[method])
      await connection.idle('main')
      await act.call(connection)
      await connection.sync?.()
    })
  }

  #fault<T>(
    kind: string,
    options: FaultOptions | undefined,
    act: (launches: readonly Launch[]) => Promise<T>,
  ): Promise<T> {
    const { name, lifecycle } = this
    const rules = kind === 'kill' ? { group: aBoolean } : undefined
    return inject(this.#troupe, { call: `${name}.${kind}()`, agent: name, rules }, options, () => {
      const { running, launches, current } = lifecycle
      if (running.length > 1) return findTargets(this.#troupe.timeline, name, running, options).then(act)
      // A worker ends whenever it likes, so a fault that comes too late must not pass for one that happened.
      const isMissed = running.length === 0 && kind !== 'restart' && (kind !== 'stop' || launches.length === 0)
      if (!lifecycle.starter || !isMissed) return act(current)
      const why = launches.length > 0 ? 'it has ended' : 'it has not been launched'
      const error = new Error(`Cannot ${kind} ${name}: ${why}. Hold it at a gate, and pass { once: gate }.`)
      return this.#troupe.wait({ kind: 'work', headline: () => '' }, () => Promise.reject(error))
    })
  }

  #emitFault(kind: string, launches: readonly Launch[], more?: { group?: true }): void {
    for (const { phase } of launches) this.#troupe.timeline.emit(this.name, { type: 'fault', kind, phase, ...more })
  }

  #needOwnProcess(member: string): void {
    const { starter } = this.lifecycle
    if (!starter) return
    const advice = member === 'idle()' ? " Wait for its 'turn.end' or 'process.exit' event." : ''
    throw new Error(
      `${this.name}.${member} is not possible: ${starter.name} starts it, and holds its stdin and stdout.${advice}`,
    )
  }

  #label(call: string): { agent: string; text: string } {
    return { agent: this.name, text: `${this.name}.${call}` }
  }

  #need<T>(capability: Capability, method: T | undefined): T {
    return needCapability(this.setup.options.host, capability, method)
  }

  async #freezeOrThaw(kind: 'freeze' | 'thaw', launches: readonly Launch[]): Promise<void> {
    if (process.platform === 'win32')
      throw new Error(`${kind}() needs SIGSTOP and SIGCONT, which Windows does not have.`)
    if (this.lifecycle.running.length === 0) throw new Error(`Cannot ${kind} ${this.name}: it is not running.`)
    const signalled = launches.map((launch) => launch.setFrozen(kind === 'freeze'))
    this.#emitFault(kind, launches)
    await Promise.all(signalled)
  }
}
