import { setImmediate } from 'node:timers/promises'
import { settlesWithin } from '../base/deadline.ts'
import type { AgentParts, Extension, PlannedAgent, ProcessInfo } from '../core/extension.ts'
import { waitUntilAllIdle } from '../core/idle.ts'
import type { TroupeInternals } from '../core/internals.ts'
import { WaitAborted } from '../core/wait-aborted.ts'
import type { Evidence } from '../events/evidence.ts'
import type { TroupeEvent } from '../events/types.ts'
import type { Env } from '../sandbox/env.ts'
import { Dispatcher } from './dispatch.ts'
import { type KnownCommand, missingWorkerHint, neverLaunchedError } from './errors.ts'
import { checkParents, checkWorkerOptions, lineage, PROGRAMS, TEST } from './options.ts'
import { ComingWork } from './rest.ts'
import { serveShims } from './shim-server.ts'
import { Shims } from './shims.ts'
import { adapterOf, asWorker, describeWorker, type Worker } from './worker.ts'

/** How long a parent at rest gets, at the end of a test, to launch a worker that the test still expects. */
const LAST_LAUNCH_MS = 2000

/** Catches the launches of the agents with `spawnedBy`. It costs nothing until there is one. */
export class Workers implements Extension {
  readonly #all = new Map<string, Worker>()
  readonly #troupe: TroupeInternals
  readonly #known: readonly KnownCommand[]
  readonly #shims: Shims
  readonly #dispatcher: Dispatcher
  readonly #coming: ComingWork
  /** The agents that have a set of shims. */
  readonly #owners = new Set<string>()
  #opened?: Promise<void>

  constructor(troupe: TroupeInternals, known: readonly KnownCommand[]) {
    this.#troupe = troupe
    this.#known = known
    this.#shims = new Shims(troupe.sandbox.home)
    this.#dispatcher = new Dispatcher(troupe, this.#all, this.#shims, known)
    this.#coming = new ComingWork(troupe, this.#dispatcher, this.#owners)
  }

  admit(agents: readonly PlannedAgent[]): void {
    for (const { name, options } of agents) checkWorkerOptions(`Agent '${name}'`, options)
    const all = new Map([...this.#troupe.agents.values(), ...agents].map((agent) => [agent.name, agent]))
    for (const agent of agents) checkParents(all, agent)
  }

  provide({ name, options: { host, spawnedBy } }: PlannedAgent): AgentParts {
    if (spawnedBy === undefined) return {}
    const isOwn = spawnedBy === TEST
    return {
      starter: {
        name: isOwn ? "the test's own code" : spawnedBy,
        executable: isOwn ? this.#shims.path(name, host.worker?.command) : undefined,
        host: asWorker(host, () => this.#dispatcher.runsOf(name)),
      },
    }
  }

  async beforeStart(agents: readonly PlannedAgent[]): Promise<void> {
    for (const { name, options } of agents)
      if (options.spawnedBy !== undefined) this.#all.set(name, this.#troupe.agents.get(name) as Worker)
    if (this.#all.size > 0) await this.#writeShims()
  }

  // Also without workers, since a daemon that the program leaves may launch one that is spawned later.
  async beforeRun(): Promise<void> {
    if (process.platform === 'win32' || this.#owners.has(PROGRAMS)) return
    await this.#writeShims(true)
  }

  async #writeShims(forPrograms = this.#owners.has(PROGRAMS)): Promise<void> {
    this.#opened ??= this.#open()
    await this.#opened
    const all = [...this.#all.values()]
    const commands = [...new Set([...this.#known, ...all.map(adapterOf)].map(({ command }) => command))]
    const byOwner = Map.groupBy(all, (worker) => this.#ownerOf(worker))
    if (forPrograms) byOwner.set(PROGRAMS, all)
    for (const [owner, workers] of byOwner) {
      const { launch } = this.#troupe.agents.get(owner) ?? {}
      if (!this.#owners.has(owner) && !this.#all.has(owner) && launch?.connection && !launch.signal.aborted) {
        const name = workers[0]?.name
        throw new Error(
          `${owner} is running already, with no way to find ${name}. Spawn the two in one troupe.spawn().`,
        )
      }
      this.#shims.write(owner, commands, workers.map(adapterOf))
      this.#owners.add(owner)
    }
  }

  onSpawnFailed(agents: readonly PlannedAgent[]): void {
    for (const { name } of agents) this.#all.delete(name)
  }

  env(env: Env, { agent, role }: ProcessInfo): Env | undefined {
    const owner = role === 'program' ? PROGRAMS : agent
    return role !== 'child' && this.#owners.has(owner) ? this.#shims.addTo(env, owner) : undefined
  }

  async untilAtRest(signal: AbortSignal): Promise<void> {
    if (this.#all.size > 0) await this.#coming.untilNone(signal)
  }

  describeBusy(): string[] {
    return this.#coming.describe()
  }

  evidence(agent: string): Evidence[] {
    const { timeline } = this.#troupe
    const worker = this.#all.get(agent)
    if (worker) return describeWorker(timeline, worker, this.#dispatcher.runsOf(agent))
    return this.#owners.has(agent) ? [] : [missingWorkerHint(agent, timeline.of(agent), this.#known)]
  }

  troupeEvidence(): Evidence[] {
    return this.#dispatcher.runs.flatMap((run) => run.troupeEvidence?.() ?? [])
  }

  // A parent may be about to launch a worker that has yet to start, or that has steps left for another try.
  async beforeVerdict(): Promise<void> {
    const troupe = this.#troupe
    const isLaunch = ({ type, agent }: TroupeEvent): boolean => type === 'process.start' && this.#all.has(agent)
    const isAnyExpected = (): boolean => [...this.#all.values()].some(isExpected)
    const untilNoLaunch = async (signal: AbortSignal): Promise<void> => {
      while (isAnyExpected()) {
        await waitUntilAllIdle(troupe, signal)
        if (!isAnyExpected()) return
        const launched = troupe.timeline.find(isLaunch, { after: troupe.timeline.head, signal })
        if (!(await settlesWithin(LAST_LAUNCH_MS, launched))) return
        signal.throwIfAborted()
      }
    }
    if (isAnyExpected()) await troupe.wait({ headline: () => '' }, untilNoLaunch).catch(() => {})
  }

  lastCheck(): Error[] {
    const unassigned = this.#dispatcher.runs.filter(({ worker, isTask }) => !worker && isTask)
    return [...this.#all.values()]
      .filter(({ launches, options }) => launches.length === 0 && !options.allowNoLaunch)
      .map((worker) => neverLaunchedError(this.#troupe, worker, unassigned))
  }

  /** Ends the launches that had no worker yet when the agents were stopped. */
  async close(): Promise<void> {
    await Promise.all(this.#dispatcher.pending)
    await Promise.all(this.#dispatcher.runs.map(({ launch }) => launch.stop()))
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
      if (type === 'process.start') for (const worker of this.#all.values()) worker.setGone(undefined)
      if (type === 'process.exit') void this.#markGone().catch(() => {})
    })
  }

  // A worker that has ended can be launched again, so it has only gone when no process is left that could do that.
  async #markGone(): Promise<void> {
    // The exit is logged just before its agent counts as gone.
    await setImmediate()
    const isOrphan = (worker: Worker): boolean =>
      worker.running.length === 0 && this.#troupe.agents.get(this.#ownerOf(worker))?.gone.aborted === true
    if (![...this.#all.values()].some(isOrphan)) return
    const isAnyLeft = (await this.#troupe.sandbox.reaper.strays()).length > 0
    if (isAnyLeft || this.#dispatcher.runs.some(({ launch }) => !launch.signal.aborted)) return
    for (const worker of [...this.#all.values()].filter(isOrphan)) {
      const how = worker.launches.length > 0 ? 'It has ended' : 'It was never launched'
      worker.setGone(new WaitAborted(`${how}, and ${worker.options.spawnedBy} has ended too.`, true))
    }
  }

  #ownerOf({ name }: Worker): string {
    return lineage(this.#troupe.agents, name).at(-1) as string
  }
}

/** Whether the test still expects a launch of the worker, and some process could still make it. */
function isExpected({ launches, llm, gone, options }: Worker): boolean {
  if (gone.aborted) return false
  return launches.length === 0 ? !options.allowNoLaunch : !options.allowUnusedSteps && llm.unusedSteps().length > 0
}
