import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import type { LlmRequest, MockLlm } from '../../mock-llm/index.ts'
import { settlesWithin } from '../base/deadline.ts'
import { extendEnv } from '../core/extension.ts'
import type { AgentInternals, TroupeInternals } from '../core/internals.ts'
import { guardNetwork } from '../core/network.ts'
import { warnOrFail } from '../core/warn-or-fail.ts'
import { SessionEvents } from '../events/session-events.ts'
import type { Exit } from '../process/exit.ts'
import { signalTree, untilEnded } from '../process/foreign.ts'
import type { ProcessRow } from '../process/row.ts'
import { readRow } from '../process/table.ts'
import type { Env } from '../sandbox/env.ts'
import type { WorkerAdapter, WorkerCommand } from './contract.ts'
import { launchEnv } from './environment.ts'
import type { LaunchFacts } from './match.ts'
import { openModelPort } from './model-port.ts'
import type { ShimRequest } from './shim-server.ts'

const STOP_GRACE_MS = 2000

/** What a launch needs of its worker. */
interface Launchable extends Pick<AgentInternals, 'name' | 'context' | 'options'> {
  adapter: WorkerAdapter
  llm: MockLlm
  launches: WorkerLaunch[]
}

export interface LaunchInfo {
  id: string
  dir: string
  request: ShimRequest
  row: ProcessRow
  /** The agent that started it, or `'test'`. */
  caller: string
  facts: LaunchFacts
  isTask: boolean
  /** The worker whose host and options it runs with. */
  model: Launchable
  /** Whether it cannot be any other. */
  isKnown: boolean
  /** Says which worker it is, by its first model request. */
  choose(request: LlmRequest): Launchable | undefined
  readExit(): Promise<Exit | undefined>
}

/** One process that an agent has started, from its shim's request to its exit. */
export class WorkerLaunch {
  readonly info: LaunchInfo
  /** Absent until it is known which worker this is. */
  worker?: Launchable
  /** The index of each of its requests in that worker's mock. */
  readonly requests = new Set<number>()
  readLog?: WorkerCommand['readLog']
  events?: SessionEvents
  endedBy?: 'stopped' | 'killed'
  frozen = false
  isRunning = true
  /** Resolves when the process has ended, and all that it did is on the timeline. */
  readonly ended: Promise<Exit>
  readonly #troupe: TroupeInternals
  readonly #started = Date.now()
  readonly #cleanups: (() => unknown)[] = []
  #preparing?: Promise<unknown>

  constructor(troupe: TroupeInternals, info: LaunchInfo) {
    this.#troupe = troupe
    this.info = info
    this.ended = this.#followExit()
  }

  /** Resolves with what the shim has to execute. */
  prepare(): Promise<{ commandLine: string[]; env: Record<string, string> }> {
    const preparing = this.#troupe.sandbox.track(this.#prepare())
    this.#preparing = preparing.catch(() => {})
    return preparing
  }

  /** Resolves at once while the process runs, and otherwise when its exit is on the timeline. */
  async catchUp(): Promise<void> {
    const { pid, start } = this.info.row
    if (this.isRunning && (await readRow(pid))?.start !== start) await this.ended
  }

  async setFrozen(frozen: boolean): Promise<void> {
    await signalTree(this.info.row, frozen ? 'SIGSTOP' : 'SIGCONT')
    this.frozen = frozen
  }

  async end(how: 'stopped' | 'killed'): Promise<Exit> {
    // As for any agent, what the test has seen by now is in the log afterwards.
    if (!this.frozen) await this.events?.sync()
    this.endedBy ??= how
    await this.#troupe.sandbox.reaper.scan()
    if (how === 'stopped') {
      for (const name of ['SIGTERM', 'SIGCONT'] as const) await signalTree(this.info.row, name)
      if (await settlesWithin(STOP_GRACE_MS, this.ended)) return this.ended
      this.endedBy = 'killed'
    }
    await signalTree(this.info.row, 'SIGKILL')
    return this.ended
  }

  async #prepare(): Promise<{ commandLine: string[]; env: Record<string, string> }> {
    const { id, dir, request, facts, isTask, model, isKnown, choose } = this.info
    const { host } = model.options
    const defer = (cleanup: () => unknown): void => void this.#cleanups.push(cleanup)
    const port = await openModelPort({
      host,
      session: id,
      presumed: () => this.worker?.llm,
      choose: (first) => {
        const worker = choose(first)
        if (worker && !this.worker) this.#bind(worker)
        return worker?.llm
      },
      onRequest: (index) => this.requests.add(index),
    })
    defer(port.close)
    const proxyUrl = isKnown ? model.context.proxyUrl : await this.#guardNetwork()
    const isIntercepted = this.#troupe.isIntercepted
    const context = { ...model.context, cwd: facts.cwd, llmUrl: port.url, proxyUrl, isIntercepted }
    const instrument = <E extends Env>(env: E): E =>
      extendEnv(this.#troupe, env, { agent: context.name, role: 'child' })
    const envWith = (adapters?: Env): Record<string, string> => launchEnv(this.info, context, adapters)
    const launchDir = join(dir, id)
    await mkdir(launchDir, { recursive: true })
    const warn = (message: string): void =>
      warnOrFail(this.#troupe, `${model.name} (${model.options.host.name}): ${message}`)
    const given = { ...context, args: request.args, env: envWith(), isTask, launchDir, defer, warn, instrument }
    const { command, args, env, readLog, lastCheck } = await model.adapter.prepare(given)
    if (lastCheck) {
      defer(lastCheck)
      this.#troupe.checkAtEnd(async () => void (this.isRunning && lastCheck()))
    }
    this.readLog = readLog
    if (isKnown) this.#bind(model)
    return { commandLine: [command, ...args], env: instrument(envWith(env)) }
  }

  // The rules are read at each refusal, so they are those of the worker that the launch has turned out to be.
  #guardNetwork(): Promise<string> {
    const worker = (): Launchable => this.worker ?? this.info.model
    return guardNetwork(this.#troupe, {
      kind: 'agent',
      harmlessAddresses: worker().options.host.harmlessAddresses,
      get name() {
        return worker().name
      },
      get allowRefusedNetwork() {
        return worker().options.allowRefusedNetwork
      },
    })
  }

  #bind(worker: Launchable): void {
    const { timeline, sandbox } = this.#troupe
    const { row, caller, facts } = this.info
    const { readLog } = this
    // The first session is the launch's own. Further ones are those of its subagents.
    const isMain = (session?: string): boolean => session === (events.sessions[0] ?? session)
    const events: SessionEvents = new SessionEvents({
      started: this.#started,
      retries: worker.adapter.retries,
      logOf: (session) => (readLog && isMain(session) ? () => readLog(session) : undefined),
      emit: (event) =>
        timeline.emit(
          worker.name,
          event.type === 'turn.start' && isMain(event.session) ? { ...event, from: caller } : event,
        ),
    })
    this.worker = worker
    this.events = events
    const unsubscribe = timeline.subscribe((event) => {
      const isTraffic = event.type === 'llm.request' || event.type === 'llm.response'
      if (isTraffic && event.agent === worker.name && this.requests.has(event.index)) events.onTraffic(event)
    })
    this.#cleanups.unshift(unsubscribe)
    sandbox.reaper.agentStarted(this.#root, worker.name)
    const phase = worker.launches.push(this)
    timeline.emit(worker.name, {
      type: 'process.start',
      pid: row.pid,
      phase,
      args: facts.args,
      cwd: facts.cwd,
      ...this.#troupe.versions.of(worker.name),
    })
  }

  get #root(): { pid: number; started: { earliest: number; latest: number } } {
    const { pid, start } = this.info.row
    return { pid, started: { earliest: start, latest: start } }
  }

  async #followExit(): Promise<Exit> {
    const troupe = this.#troupe
    await untilEnded(this.info.row, troupe.sandbox.signal)
    await this.#preparing
    if (this.worker) await troupe.sandbox.reaper.agentExited(this.#root)
    const signal = this.endedBy === 'killed' ? 'SIGKILL' : null
    const exit = (!signal && (await this.info.readExit())) || { code: null, signal }
    for (const cleanup of this.#cleanups.toReversed()) {
      await (async () => cleanup())().catch((error) => troupe.fail(error))
    }
    await this.events?.finish()
    this.isRunning = false
    if (this.worker) troupe.timeline.emit(this.worker.name, { type: 'process.exit', ...exit, expected: true })
    return exit
  }
}
