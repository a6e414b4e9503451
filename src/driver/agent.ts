import type { MockLlm } from '../../mock-llm/index.ts'
import { formatValue, quote } from '../events/format.ts'
import { rememberLog } from '../events/position.ts'
import type { EventOf, EventPattern, TroupeEvent } from '../events/types.ts'
import type { AgentContext, Capability, Connection } from '../hosts/host.ts'
import type { Exit } from '../process/child.ts'
import { abortable } from '../process/deadline.ts'
import type { WaitOptions } from '../scenario/define.ts'
import type { CallOptions, ToolResult, Turn } from '../scenario/protocol.ts'
import { forwardApi } from './api.ts'
import { type FaultOptions, inject } from './faults.ts'
import { Lifecycle } from './lifecycle.ts'
import { hasAnswered, missingLog } from './missing-log.ts'
import { nameAgent } from './name-agent.ts'
import { applyPolicy, checkAnswer } from './permissions.ts'
import { type AgentPlan, checkCapability } from './plan.ts'
import type { Cast } from './rest.ts'
import { withRetries } from './retry.ts'
import { type ScenarioRun, startScenario } from './scenario.ts'
import type { Stage } from './stage.ts'
import { Subject, subjects } from './subject.ts'
import { recordDirectCall } from './tracing.ts'
import { runTurn } from './turn.ts'
import type { Agent, PermissionAnswer } from './types.ts'

const NO_LIMIT = Number.POSITIVE_INFINITY

export class TroupeAgent implements Agent {
  readonly name: string
  readonly cwd: string
  readonly llm: MockLlm
  readonly plan: AgentPlan
  readonly lifecycle: Lifecycle
  /** The scenario module of the latest launch. */
  scenario?: ScenarioRun
  readonly #stage: Stage
  readonly #subject: Subject
  readonly #context: AgentContext

  constructor(stage: Stage, cast: Cast, plan: AgentPlan, llm: MockLlm, proxyUrl: string) {
    this.name = plan.context.name
    this.cwd = plan.context.cwd
    this.llm = llm
    this.plan = plan
    this.#stage = stage
    this.#subject = new Subject(stage, cast, this)
    const userEnv = { ...plan.options.host.env, ...plan.options.env }
    this.#context = { ...plan.context, llmUrl: llm.url, proxyUrl, userEnv }
    this.lifecycle = new Lifecycle(stage, this.#context, plan.options)
    subjects.set(this, this.#subject).set(this.events, this.#subject)
    applyPolicy(stage, this, plan.options.permissions)
  }

  get session(): string {
    return this.lifecycle.session as string
  }

  get pid(): number {
    return this.lifecycle.launch.child?.pid as number
  }

  get api(): unknown {
    return forwardApi(this.lifecycle.api, (name, args) => {
      const boots = this.lifecycle.launch.connection?.bootingCalls?.includes(name)
      const timeout = boots ? this.#stage.options.bootTimeout : undefined
      return this.#call(`api.${name}()`, `never returned from api.${name}()`, { timeout }, ({ api }) =>
        this.#stage.sandbox.track(Reflect.apply(Reflect.get(api as object, name), api, args)),
      )
    })
  }

  get events(): readonly TroupeEvent[] {
    return this.#stage.timeline.of(this.name)
  }

  waitFor<const P extends EventPattern>(pattern: P, options?: WaitOptions): Promise<EventOf<P>> {
    return this.#subject.waitFor(pattern, options)
  }

  prompt(text: string, options?: CallOptions): Promise<Turn> {
    return this.#call(
      `prompt(${quote(String(text))})`,
      `did not complete a turn for the prompt ${quote(String(text))}`,
      options,
      async (connection, signal) => {
        this.#need('prompt', connection.prompt)
        if (typeof text !== 'string') throw new TypeError(`prompt() takes a string, got ${formatValue(text)}.`)
        const talk = { timeline: this.#stage.timeline, agent: this.name, connection }
        const { live } = this.plan.options
        const attempt = (): Promise<Turn> => runTurn(talk, text, signal)
        const turn = await (live ? withRetries(talk, live.retries ?? 1, attempt, signal) : attempt())
        await connection.sync?.()
        return turn
      },
    )
  }

  callTool(name: string, args: unknown = {}, options?: CallOptions): Promise<ToolResult> {
    const text = `callTool(${formatValue(name)}, ${formatValue(args).slice(0, 200)})`
    return this.#call(text, `never returned from ${text}`, options, async (connection) => {
      const callTool = this.#need('callTool', connection.callTool)
      return recordDirectCall(this.#stage.recorder, this.name, name, args, () => callTool.call(connection, name, args))
    })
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

  answer(ask: TroupeEvent<'permission.ask'>, answer: PermissionAnswer): Promise<void> {
    return this.#call(
      `answer(${formatValue(answer)})`,
      'did not take the answer to a permission ask',
      undefined,
      async (connection) => {
        const answerPermission = this.#need('permissions', connection.answerPermission)
        checkAnswer(this.events, ask, answer)
        await answerPermission.call(connection, ask.id, answer === 'allow')
      },
    )
  }

  sessionLog(session: string = this.session): Promise<TroupeEvent[]> {
    const { host } = this.plan.options
    const spec = {
      headline: () => `${this.name} did not write out its session log`,
      evidence: () => this.lifecycle.evidence(),
    }
    return this.#stage.wait(spec, async (signal) => {
      const readLog = this.#need('sessionLog', host.readLog)
      await this.#subject.sync(signal)
      const isExpected = hasAnswered(this.events, session)
      const events = await Promise.resolve(readLog.call(host, this.#context, session)).catch((error) => {
        throw nameAgent(error, `${this.name}.sessionLog() failed`, signal)
      })
      if (events.length === 0 && isExpected) throw missingLog(this.name, host.name)
      if (events.length === 0 && session !== this.session)
        throw new Error(`${this.name} has no log of a session '${session}'.`)
      const log = rememberLog(events.map((event, seq) => ({ ...event, agent: this.name, seq })))
      subjects.set(log, this.#subject)
      return log
    })
  }

  stop(options?: FaultOptions): Promise<Exit> {
    return this.#fault('stop', options, () => {
      const { recorder } = this.#stage
      const call = recorder.add({ type: 'call.start', ...this.#label('stop()') })
      return this.lifecycle.end('stop').finally(() => recorder.add({ type: 'call.end', agent: this.name, call }))
    })
  }

  kill(options?: FaultOptions): Promise<Exit> {
    return this.#fault('kill', options, () => {
      if (!this.lifecycle.gone.aborted) this.#stage.timeline.emit(this.name, { type: 'fault', kind: 'kill' })
      return this.lifecycle.end('kill')
    })
  }

  restart(options?: FaultOptions): Promise<void> {
    const site = new Error()
    // Its two halves have their own deadlines.
    const spec = {
      kind: 'work',
      call: this.#label('restart()'),
      headline: () => `${this.name} did not restart`,
      timeout: NO_LIMIT,
    } as const
    return this.#fault('restart', options, () =>
      this.#stage.wait(spec, async (signal) => {
        checkCapability(this.plan.options.host, 'restart')
        signal.throwIfAborted()
        this.#stage.timeline.emit(this.name, { type: 'fault', kind: 'restart' })
        await this.lifecycle.restart(site)
        this.startScenario()
      }),
    )
  }

  freeze(options?: FaultOptions): Promise<void> {
    return this.#fault('freeze', options, async () => this.#pause('freeze'))
  }

  thaw(options?: FaultOptions): Promise<void> {
    return this.#fault('thaw', options, async () => this.#pause('thaw'))
  }

  finished(): Promise<void> {
    return (
      this.scenario?.verdict ??
      Promise.reject(new Error(`${this.name} runs no scenario module. Spawn it with { scenario: './file.ts' }.`))
    )
  }

  /** Ends all that is the agent's, for good. */
  async dismiss(): Promise<void> {
    await Promise.all([this.lifecycle.end('stop'), this.lifecycle.spare?.kill()]).finally(() => this.llm.close())
  }

  /** Once for each launch. */
  startScenario(): void {
    const { launch } = this.lifecycle
    if (!this.plan.scenario || this.scenario?.launch === launch) return
    this.#need('scenario', launch.connection?.runScenario)
    const evidence = () => this.lifecycle.evidence()
    this.scenario = startScenario({ stage: this.#stage, agent: this, launch, evidence }, this.plan.scenario)
  }

  #call<T>(
    text: string,
    failure: string,
    options: CallOptions | undefined,
    work: (connection: Connection, signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    const { lifecycle } = this
    return this.#stage.wait(
      {
        kind: 'work',
        call: this.#label(text),
        headline: () => `${this.name} ${failure}`,
        evidence: () => lifecycle.evidence(),
        timeout: options?.timeout,
        ends: lifecycle.restarting ? lifecycle.gone : lifecycle.launch.signal,
      },
      async (signal) => {
        const starting = lifecycle.restarting ?? (lifecycle.launch.connection ? undefined : lifecycle.booting)
        if (starting) await abortable(starting, signal)
        signal.throwIfAborted()
        return abortable(work(lifecycle.launch.connection as Connection, signal), signal).catch((error) => {
          throw nameAgent(error, `${this.name}.${text} failed`, signal)
        })
      },
    )
  }

  #fault<T>(kind: string, options: FaultOptions | undefined, act: () => Promise<T>): Promise<T> {
    return inject(this.#stage, { call: `${this.name}.${kind}()`, agent: this.name }, options, act)
  }

  #label(call: string): { agent: string; text: string } {
    return { agent: this.name, text: `${this.name}.${call}` }
  }

  #need<T>(capability: Capability, method: T | undefined): T {
    checkCapability(this.plan.options.host, capability, method !== undefined)
    return method as T
  }

  #pause(kind: 'freeze' | 'thaw'): void {
    const { launch } = this.lifecycle
    if (process.platform === 'win32')
      throw new Error(`${kind}() needs SIGSTOP and SIGCONT, which Windows does not have.`)
    if (launch.signal.aborted || !launch.child) throw new Error(`Cannot ${kind} ${this.name}: it is not running.`)
    launch.child.signal(kind === 'freeze' ? 'SIGSTOP' : 'SIGCONT')
    launch.frozen = kind === 'freeze'
    this.#stage.timeline.emit(this.name, { type: 'fault', kind })
  }
}
