import { SharedPort } from '../../mock-llm/internal.ts'
import { abortable, startTimer } from '../base/deadline.ts'
import { isOn } from '../base/switches.ts'
import type { Lifecycle } from '../core/agent/lifecycle.ts'
import type { AgentParts, Extension, PlannedAgent, Verdict } from '../core/extension.ts'
import type { TroupeInternals } from '../core/internals.ts'
import { networkRulesOf } from '../core/network.ts'
import { isBackground } from '../events/fields.ts'
import type { Sandbox } from '../sandbox/sandbox.ts'
import { fingerprintOf, modelOfScript, stampOf } from './fingerprint.ts'
import { type KeptHome, type KeptProcess, type ProcessSetup, release } from './home.ts'
import { whyAllStartAfresh, whyCannotEmpty, whyHomeReplaced, whyNeverKept, whyReplaced } from './obstacles.ts'

const CLOSE_MS = 5000

/** One test's use of a kept home. It gives the test the processes of earlier tests, and keeps the test's own for later ones. */
export class Lease implements Extension {
  /** The home as the test's troupe sees it. If processes are kept, `destroy()` only empties the working directories. */
  readonly sandbox: Sandbox
  /** The agents that got a running process. */
  readonly reused: string[] = []
  readonly isHomeReused: boolean
  /** Whether the home can serve another test. */
  isKept = false
  readonly #home: KeptHome
  readonly #givenWarnings: Set<string>
  readonly #setups = new Map<string, ProcessSetup>()
  #troupe!: TroupeInternals
  /** Whether the test has started something that is only ended with the home, such as a terminal. */
  #hasDeferredCleanup = false
  readonly #cleanupsOfTest: (() => Promise<void>)[] = []
  #runningCalls = 0
  readonly #toKeep: string[] = []
  /** The `seq` of the newest event when the verdict came in. */
  #lastSeq = -1

  constructor(home: KeptHome, givenWarnings: Set<string>) {
    const { sandbox } = home
    this.#home = home
    this.#givenWarnings = givenWarnings
    this.isHomeReused = home.processes.size > 0
    const ended = new AbortController()
    this.sandbox = {
      ...sandbox,
      signal: ended.signal,
      track: (work) => {
        this.#runningCalls++
        return sandbox.track(work).finally(() => this.#runningCalls--)
      },
      defer: (cleanup, options) => {
        if (options?.allowsReuse) this.#cleanupsOfTest.push(cleanup)
        else this.#hasDeferredCleanup = true
        sandbox.defer(cleanup)
      },
      destroy: async () => {
        ended.abort(new Error('The troupe was closed first.'))
        this.isKept &&= await this.#tidy().catch(() => false)
        if (this.isKept) return []
        return home.destroy(this.#troupe)
      },
    }
  }

  /** Ties the lease to the troupe that was opened in its sandbox. */
  serve(troupe: TroupeInternals): Extension {
    this.#troupe = troupe
    return this
  }

  /** Picks the kept process for each agent, and ends those that do not fit. */
  async prepare(agents: readonly PlannedAgent[]): Promise<void> {
    const home = this.#home
    if (home.troupe !== this.#troupe) home.collectFailure(home.troupe)
    home.troupe = this.#troupe
    const models = await Promise.all(agents.map(modelOfScript))
    // A spawn of these names may have failed before.
    const abandoned = agents.flatMap(({ name }) => this.#setups.get(name) ?? [])
    const needsFresh = whyAllStartAfresh(this.#troupe, agents)
    const unfit = needsFresh ? [...home.processes.keys()] : []
    for (const [index, agent] of agents.entries()) {
      const { name, context, scenario } = agent
      const fingerprint = fingerprintOf(this.#troupe, agent, models[index])
      const kept = needsFresh ? undefined : home.processes.get(name)
      const reason = kept && whyUnfit(kept, fingerprint, context.home)
      if (reason) {
        debug(name, reason)
        unfit.push(name)
      } else if (kept) {
        home.processes.delete(name)
        this.reused.push(name)
      }
      const fresh = { port: new SharedPort(), fingerprint, dir: context.dir, stamps: new Map() }
      this.#setups.set(name, kept && !reason ? kept : fresh)
      if (scenario) this.onPath(scenario.file, name)
      home.workDirs.set(context.cwd, name)
    }
    await Promise.all([...abandoned.map(release), ...unfit.map((name) => home.discard(name))])
    // The helpers were started with the old options, so they go too, unless another agent's process may be using them.
    const isAlone = home.processes.size === 0 && this.reused.length === 0 && this.#setups.size === agents.length
    if (unfit.length > 0 && isAlone) await home.endHelpers()
    home.throwFailures()
  }

  onPath(path: string, agent: string): void {
    const stamps = this.#setups.get(agent)?.stamps
    if (stamps && !stamps.has(path)) stamps.set(path, stampOf(path, this.sandbox.home))
  }

  async provide(agent: PlannedAgent): Promise<AgentParts> {
    const { port } = this.#setups.get(agent.name) as ProcessSetup
    return { listen: port.listen, proxyUrl: await this.#home.guardNetwork(networkRulesOf(agent)) }
  }

  beforeStart(agents: readonly PlannedAgent[]): void {
    for (const { name } of agents) {
      const launch = this.#setups.get(name)?.launch
      if (launch) this.#lifecycleOf(name).adopt(launch)
    }
  }

  /** Chooses the processes to keep. It has to look before the test's calls are cut short, to see who was left busy. */
  afterVerdict({ passed, isClosedByTest }: Verdict): void {
    if (!passed || isClosedByTest) return
    const troupe = this.#troupe
    const never =
      whyAllStartAfresh(troupe, troupe.agents.values()) ??
      whyCannotEmpty(this.sandbox.home, this.#home.workDirs) ??
      (this.#hasDeferredCleanup ? 'has a terminal, or something else that only ends with its home' : undefined)
    if (never) this.#warn(`no process is kept after a test that ${never}.`)
    const ofHome =
      (never && `its test ${never}`) ??
      whyHomeReplaced(troupe) ??
      (this.#runningCalls > 0 ? 'a call is still running' : undefined)
    for (const agent of troupe.agents.values()) {
      if (agent.options.spawnedBy !== undefined) continue
      const always = whyNeverKept(agent)
      if (always) this.#warn(`${agent.name} starts afresh in each test, because ${always}.`)
      const reason = ofHome ?? always ?? whyReplaced(troupe, agent)
      if (reason) debug(agent.name, reason)
      else this.#toKeep.push(agent.name)
    }
    this.isKept = !ofHome
    this.#lastSeq = troupe.timeline.head
  }

  async beforeStop(): Promise<void> {
    await Promise.all(this.#toKeep.map((name) => this.#keep(name)))
    this.isKept &&= this.#home.processes.size > 0
  }

  async #keep(name: string): Promise<void> {
    const lifecycle = this.#lifecycleOf(name)
    const setup = this.#setups.get(name) as ProcessSetup
    const deadline = new AbortController()
    const cancel = startTimer(CLOSE_MS, () => deadline.abort(new Error('It took too long.')))
    try {
      await abortable(lifecycle.launch.closeSessions(), deadline.signal)
    } catch (error) {
      const { message } = error as Error
      return this.#warn(`${name} starts afresh in the next test, because its session did not end. ${message}`)
    } finally {
      cancel()
    }
    setup.port.detach()
    const wasActive = (): boolean => !this.#troupe.timeline.since(this.#lastSeq, name).every(isBackground)
    this.#home.processes.set(name, { ...setup, launch: lifecycle.handOver(), wasActive, troupe: this.#troupe })
  }

  #lifecycleOf(name: string): Lifecycle {
    return this.#troupe.agents.get(name) as Lifecycle
  }

  async #tidy(): Promise<boolean> {
    for (const [name, setup] of this.#setups) if (!this.#home.processes.has(name)) await release(setup)
    for (const cleanup of this.#cleanupsOfTest) await cleanup()
    await this.#home.emptyWorkDirs()
    return true
  }

  #warn(text: string): void {
    if (!this.#givenWarnings.has(text)) this.#troupe.warnings.warn(`With reuse: 'file', ${text}`)
    this.#givenWarnings.add(text)
  }
}

function whyUnfit(kept: KeptProcess, fingerprint: string, home: string): string | undefined {
  if (kept.fingerprint !== fingerprint) return 'its options differ'
  if (kept.launch.signal.aborted || !kept.launch.child?.isAlive()) return 'it has ended'
  if (kept.wasActive() || !kept.port.isSound) return 'it was not at rest'
  const changed = [...kept.stamps].find(([path, stamp]) => stampOf(path, home) !== stamp)
  return changed && `${changed[0]} has changed`
}

function debug(name: string, reason: string): void {
  if (isOn('TROUPE_DEBUG')) process.stderr.write(`[${name}] Its process is not reused: ${reason}.\n`)
}
