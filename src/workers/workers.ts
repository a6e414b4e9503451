import { setImmediate, setTimeout } from 'node:timers/promises'
import type { MockLlm } from '../../mock-llm/index.ts'
import { shorten } from '../base/format.ts'
import { placeInHome } from '../base/in-home.ts'
import { messageOf } from '../base/values.ts'
import type { AgentContext } from '../core/host.ts'
import type { TroupeInternals } from '../core/internals.ts'
import type { Agent, AgentOptions } from '../core/types.ts'
import type { Evidence } from '../events/evidence.ts'
import type { OwnedProcess } from '../process/reaper.ts'
import { isRunnable } from '../process/table-proc.ts'
import { QUIET_LOOKS } from '../process/until-waiting.ts'
import { WorkerAgent } from './agent.ts'
import { Dispatcher } from './dispatch.ts'
import type { WorkerLaunch } from './launch.ts'
import { type Attempt, type KnownCommand, missingWorkerHint, neverLaunchedError } from './messages.ts'
import { lineage } from './options.ts'
import { serveShims } from './shim-server.ts'
import { Shims } from './shims.ts'
import { Worker } from './worker.ts'

/** The workers of one troupe. It costs nothing until there is one. */
export class Workers {
  readonly all = new Map<string, Worker>()
  readonly #troupe: TroupeInternals
  readonly #known: readonly KnownCommand[]
  readonly #shims: Shims
  readonly #dispatcher: Dispatcher
  /** The agents that have a set of shims. */
  readonly #owners = new Set<string>()
  #opened?: Promise<void>
  #computing: OwnedProcess[] = []

  constructor(troupe: TroupeInternals, known: readonly KnownCommand[]) {
    this.#troupe = troupe
    this.#known = known
    this.#shims = new Shims(troupe.sandbox.home)
    this.#dispatcher = new Dispatcher(troupe, this.all, this.#shims, known)
  }

  add(
    { options, ...setup }: { options: AgentOptions; context: Omit<AgentContext, 'llmUrl' | 'proxyUrl'> },
    llm: MockLlm,
    proxyUrl: string,
  ): { worker: Worker; agent: Agent } {
    const context = {
      ...setup.context,
      llmUrl: llm.url,
      proxyUrl,
      userEnv: placeInHome({ ...options.host.env, ...options.env }, setup.context.home),
    }
    const worker = new Worker(this.#troupe, { context, options, llm, untilEnded: () => this.#untilEnded(context.name) })
    this.all.set(worker.name, worker)
    const shim = this.#shims.path(worker.name, worker.adapter.command)
    return { worker, agent: new WorkerAgent(this.#troupe, worker, shim) }
  }

  /** Writes the shims for the workers so far. Call it before their parents start. */
  async install(): Promise<void> {
    if (this.all.size === 0) return
    this.#opened ??= this.#open()
    await this.#opened
    const adapters = [...this.all.values()].map(({ adapter }) => adapter)
    const commands = [...new Set([...this.#known, ...adapters].map(({ command }) => command))]
    for (const [owner, workers] of Map.groupBy(this.all.values(), (worker) => this.#ownerOf(worker))) {
      const { launch } = this.#troupe.agents.get(owner) ?? {}
      if (!this.#owners.has(owner) && !this.all.has(owner) && launch?.connection && !launch.signal.aborted) {
        const name = workers[0]?.name
        throw new Error(
          `${owner} is running already, with no way to find ${name}. Spawn the two in one troupe.spawn().`,
        )
      }
      this.#shims.write(
        owner,
        commands,
        workers.map(({ adapter }) => adapter),
      )
      this.#owners.add(owner)
    }
  }

  /** The environment of an agent that the troupe starts, with its shims if it has workers. */
  addShims(agent: string, env: Record<string, string>): Record<string, string> {
    return this.#owners.has(agent) ? this.#shims.addTo(env, agent) : env
  }

  /** Says which entry to add, if an agent has complained that a host is missing. */
  hintFor(agent: string): Evidence {
    const events = this.#owners.has(agent) ? [] : this.#troupe.timeline.of(agent).slice(-200)
    const texts = events.flatMap((event) => (event.type === 'output' || event.type === 'tool.result' ? event.text : []))
    return missingWorkerHint(agent, texts, this.#known)
  }

  async remove(name: string): Promise<void> {
    const worker = this.all.get(name)
    this.all.delete(name)
    await Promise.all(worker?.running.map((launch) => launch.end('stopped')) ?? [])
    await worker?.llm.close()
  }

  /** Ends every launch. The parents have been stopped by now, so none is started again. */
  async close(): Promise<void> {
    await Promise.all(this.#dispatcher.pending)
    const running = this.#dispatcher.launches.filter(({ isRunning }) => isRunning)
    await Promise.all(running.map((launch) => launch.end('stopped')))
    await Promise.all([...this.all.values()].map(({ llm }) => llm.close()))
  }

  /** A line for each launch that keeps the troupe from being at rest. */
  describeRunning(): string[] {
    return [
      ...this.#active.map(
        ({ worker, info }) => `${worker?.name ?? info.request.command} is running (pid ${info.row.pid})`,
      ),
      ...this.#computing.map(
        ({ command, pid }) => `${shorten(command)} is computing (pid ${pid}), and may launch a worker`,
      ),
    ]
  }

  /** The workers that the test still expects something of, and that somebody could still launch. */
  get awaited(): Worker[] {
    return [...this.all.values()].filter(
      ({ launches, llm, gone, options: { allowNoLaunch, allowUnusedSteps } }) =>
        !gone.aborted && (launches.length === 0 ? !allowNoLaunch : !allowUnusedSteps && llm.unusedSteps().length > 0),
    )
  }

  /** What fails the test at its end: a worker that was never launched, or that has steps left. */
  findFailures(): unknown[] {
    return [...this.all.values()].flatMap((worker) => {
      try {
        if (worker.launches.length > 0) worker.llm.verify()
        else if (!worker.options.allowNoLaunch) return neverLaunchedError(this.#troupe, worker, this.#unknown(worker))
        return []
      } catch (cause) {
        return new Error(this.#troupe.describe(messageOf(cause), worker.evidence().slice(0, -1)), { cause })
      }
    })
  }

  #unknown({ adapter: { command } }: Worker): Attempt[] {
    return this.#dispatcher.launches.flatMap(({ worker, info }) =>
      !worker && info.isTask && info.request.command === command ? { ...info, command } : [],
    )
  }

  async #open(): Promise<void> {
    const { sandbox, timeline } = this.#troupe
    const { exits } = this.#dispatcher
    this.#shims.setUp()
    const fail = (error: Error): void => this.#troupe.fail(error)
    sandbox.defer(await serveShims(this.#shims.requests, (request) => this.#dispatcher.answer(request), fail))
    exits.open()
    sandbox.defer(async () => exits.close())
    timeline.subscribe(({ type }) => {
      if (type === 'process.start') for (const worker of this.all.values()) worker.setGone(false)
      if (type === 'process.exit') void this.#markGone().catch(() => {})
    })
  }

  async #markGone(): Promise<void> {
    // The exit is logged just before its agent counts as gone.
    await setImmediate()
    const isOrphan = (worker: Worker): boolean =>
      worker.running.length === 0 && this.#troupe.agents.get(this.#ownerOf(worker))?.gone.aborted === true
    if (![...this.all.values()].some(isOrphan)) return
    const isAnyLeft = (await this.#troupe.sandbox.reaper.strays()).length > 0
    if (isAnyLeft || this.#dispatcher.launches.some(({ isRunning }) => isRunning)) return
    for (const worker of this.all.values()) if (isOrphan(worker)) worker.setGone(true)
  }

  #ownerOf({ name }: Worker): string {
    const all = new Map([...this.#troupe.agents].map(([each, { options }]) => [each, options]))
    return lineage(all, name).at(-1) as string
  }

  async #untilEnded(name: string): Promise<void> {
    const { signal } = this.#troupe.sandbox
    const isBusy = (): boolean =>
      this.#dispatcher.pending.size > 0 ||
      this.#dispatcher.exits.ownShims.some(
        (pid) => !this.#dispatcher.launches.some(({ info }) => info.row.pid === pid),
      ) ||
      this.#active.some(({ worker }) => (worker?.name ?? name) === name)
    for (let quiet = 0, before = ''; quiet < QUIET_LOOKS && !signal.aborted; await setTimeout(quiet > 0 ? 1 : 10)) {
      const all = isBusy() ? undefined : await this.#possibleCallers()
      this.#computing = all?.filter(({ pid }) => isRunnable(pid)) ?? []
      const pids = String(all?.map(({ pid }) => pid))
      quiet = all && pids === before && this.#computing.length === 0 && !isBusy() ? quiet + 1 : 0
      before = pids
    }
  }

  get #active(): WorkerLaunch[] {
    return this.#dispatcher.launches.filter(({ isRunning, frozen }) => isRunning && !frozen)
  }

  // A parent that has just been told to start a worker, or has just seen one end, has yet to act on that.
  async #possibleCallers(): Promise<OwnedProcess[]> {
    const parents = [...this.#owners].flatMap((name) => {
      const last = this.#troupe.timeline.of(name).findLast(({ type }) => type.startsWith('process.'))
      return last?.type === 'process.start' ? { pid: last.pid, command: name } : []
    })
    return [...parents, ...(await this.#troupe.sandbox.reaper.strays())]
  }
}
