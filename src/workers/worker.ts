import { setMaxListeners } from 'node:events'
import type { MockLlm } from '../../mock-llm/index.ts'
import { commandLine } from '../base/flags.ts'
import type { AgentContext, Host, LoggedEvent } from '../core/host.ts'
import type { AgentInternals, LaunchInternals, TroupeInternals } from '../core/internals.ts'
import type { AgentOptions } from '../core/types.ts'
import { WaitAborted } from '../core/wait-aborted.ts'
import { type Evidence, lastEvents } from '../events/evidence.ts'
import { buildEnv, proxyEnv } from '../sandbox/env.ts'
import type { WorkerAdapter } from './contract.ts'
import type { WorkerLaunch } from './launch.ts'

/** A worker's stdio belongs to its caller, and no code of ours runs in it. */
const NEVER_LOGGED = ['output', 'native', 'hook', 'permission.ask', 'permission.reply'] as const

interface Given {
  context: AgentContext
  options: AgentOptions
  llm: MockLlm
  /** Resolves when it is neither running nor about to be launched. */
  untilEnded(): Promise<void>
}

/** An agent that its parent starts: any number of launches, one after another or, in a pool, at once. */
export class Worker implements AgentInternals {
  readonly name: string
  readonly options: AgentOptions
  readonly adapter: WorkerAdapter
  readonly llm: MockLlm
  readonly launches: WorkerLaunch[] = []
  /** Stands for all its launches, in the questions that the troupe puts to every agent. */
  readonly launch: LaunchInternals
  readonly #troupe: TroupeInternals
  readonly #context: AgentContext
  #gone = new AbortController()

  constructor(troupe: TroupeInternals, { context, options, llm, untilEnded }: Given) {
    const host: Host = { ...options.host, neverLogs: NEVER_LOGGED, readLog: (_, session) => this.#readLog(session) }
    this.name = context.name
    this.options = { ...options, host }
    this.adapter = host.worker as WorkerAdapter
    this.llm = llm
    this.#troupe = troupe
    this.#context = context
    const sync = async (): Promise<void> => void (await Promise.all(this.running.map(({ events }) => events?.sync())))
    this.launch = {
      connection: { session: '', idle: untilEnded, sync },
      frozen: false,
      signal: troupe.sandbox.signal,
      environment: (adapters, last) =>
        buildEnv(context.home, context.name, proxyEnv(context.proxyUrl), adapters, context.userEnv, last),
    }
    setMaxListeners(0, this.gone, this.launch.signal)
  }

  get context(): AgentContext {
    return { ...this.#context, cwd: this.launches.at(-1)?.info.facts.cwd ?? this.#context.cwd }
  }

  /** The main session of the latest launch that has one. */
  get session(): string | undefined {
    return this.launches.flatMap(({ events }) => events?.sessions[0] ?? []).at(-1)
  }

  get running(): WorkerLaunch[] {
    return this.launches.filter(({ isRunning }) => isRunning)
  }

  /** A worker that has ended can be launched again, so it has only gone when nobody is left to do that. */
  get gone(): AbortSignal {
    return this.#gone.signal
  }

  setGone(isGone: boolean): void {
    const how = this.launches.length > 0 ? 'It has ended' : 'It was never launched'
    if (isGone) this.#gone.abort(new WaitAborted(`${how}, and ${this.options.spawnedBy} has ended too.`, true))
    else if (this.gone.aborted) this.#gone = new AbortController()
    setMaxListeners(0, this.gone)
  }

  evidence(): Evidence[] {
    const { spawnedBy = '' } = this.options
    const events = this.#troupe.timeline.of(this.name)
    // The parent has the worker's stderr, and often prints it.
    const output = this.#troupe.timeline.of(spawnedBy).flatMap((event) => (event.type === 'output' ? event.text : []))
    const unlaunched = `${spawnedBy} has not run ${this.adapter.command} in a way that fits ${this.name}`
    return [
      ['Launch', this.launches.length > 0 ? this.#describeSilent() : [unlaunched]],
      [`Output of ${spawnedBy}`, output.slice(-10).map((line) => line.slice(0, 400))],
      lastEvents('Last events', events),
    ]
  }

  // A host that refuses its arguments says why on stderr, which only its caller sees.
  #describeSilent(): string[] {
    const silent = this.launches.findLast(
      ({ isRunning, endedBy, requests }) => !isRunning && !endedBy && requests.size === 0,
    )
    if (!silent) return []
    const { request, facts, caller } = silent.info
    return [commandLine(request.command, facts.args), `ended before any model request. Its stderr went to ${caller}.`]
  }

  async #readLog(session: string | undefined): Promise<LoggedEvent[]> {
    if (session === undefined) throw new Error('It has no session until its first model request.')
    const launch = this.launches.findLast(({ events }) => events?.sessions.includes(session)) ?? this.launches.at(-1)
    if (launch?.readLog) return launch.readLog(session)
    throw new Error(`It keeps no log, as ${launch?.info.caller} runs it. Use ${this.name}.events.`)
  }
}
