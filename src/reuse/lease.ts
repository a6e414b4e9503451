import { SharedPort } from '../../mock-llm/internal.ts'
import { abortable, startTimer } from '../base/deadline.ts'
import { isOn } from '../base/switches.ts'
import type { TroupeAgent } from '../core/agent/agent.ts'
import type { AgentSetup } from '../core/agent/setup.ts'
import type { Keeper } from '../core/keeper.ts'
import type { NetworkRules } from '../core/network.ts'
import type { TroupeState } from '../core/state.ts'
import { isBackground } from '../events/fields.ts'
import type { Sandbox } from '../sandbox/sandbox.ts'
import { fingerprintOf, modelOfScript, stampOf } from './fingerprint.ts'
import { type KeptHome, type KeptProcess, type Origin, release } from './home.ts'
import { inDirectCall, whyHomeNeverKept, whyHomeReplaced, whyNeverKept, whyReplaced } from './obstacles.ts'

const CLOSE_MS = 5000

/** One test's use of a kept home. */
export class Lease implements Keeper {
  /** The home as the test's troupe sees it. `destroy()` only empties the working directories if processes are kept. */
  readonly sandbox: Sandbox
  /** The agents that got a running process. */
  readonly reused: string[] = []
  readonly isHomeReused: boolean
  /** Whether the home can serve another test. */
  isKept = false
  readonly #home: KeptHome
  readonly #told: Set<string>
  readonly #admitted = new Map<string, Origin>()
  /** Whether the test has started something that is only ended with the home, such as a terminal. */
  #hasGuests = false
  #unfinished = 0

  constructor(home: KeptHome, told: Set<string>) {
    const { sandbox } = home
    this.#home = home
    this.#told = told
    this.isHomeReused = home.processes.size > 0
    const ended = new AbortController()
    this.sandbox = {
      ...sandbox,
      signal: ended.signal,
      track: (work) => {
        this.#unfinished++
        return sandbox.track(work).finally(() => this.#unfinished--)
      },
      defer: (cleanup) => {
        this.#hasGuests = true
        sandbox.defer(cleanup)
      },
      destroy: async () => {
        ended.abort(new Error('The troupe was closed first.'))
        home.troupe = undefined
        this.isKept &&= await this.#tidy().catch(() => false)
        return this.isKept ? [] : home.destroy()
      },
    }
  }

  async admit(troupe: TroupeState, setups: readonly AgentSetup[]): Promise<void> {
    const home = this.#home
    home.troupe = troupe
    const models = await Promise.all(setups.map(modelOfScript))
    // A spawn of these names may have failed before.
    const abandoned = setups.flatMap(({ context }) => this.#admitted.get(context.name) ?? [])
    // Both need code or variables in every process from its start.
    const needsFresh = troupe.isIntercepted || setups.some(({ options }) => options.spawnedBy !== undefined)
    const unfit = needsFresh ? [...home.processes.keys()] : []
    for (const [index, setup] of setups.entries()) {
      const { name, dir, cwd } = setup.context
      const fingerprint = fingerprintOf(troupe, setup, models[index])
      const kept = needsFresh ? undefined : home.processes.get(name)
      const reason = kept && whyUnfit(kept, fingerprint, setup)
      if (reason) {
        debug(name, reason)
        unfit.push(name)
      } else if (kept) {
        home.processes.delete(name)
        this.reused.push(name)
      }
      const origin = kept && !reason ? kept : { port: new SharedPort(), fingerprint, dir, stamps: new Map() }
      this.#admitted.set(name, origin)
      stampPaths(setup, origin)
      home.workDirs.set(cwd, name)
    }
    await Promise.all([...abandoned.map(release), ...unfit.map((name) => home.discard(name))])
    // A helper that has the old options must not serve the new processes, unless another process may be using it.
    const isAlone = home.processes.size === 0 && this.reused.length === 0 && this.#admitted.size === setups.length
    if (unfit.length > 0 && isAlone) await home.endHelpers()
  }

  guardNetwork(rules: NetworkRules): Promise<string> {
    return this.#home.guardNetwork(rules)
  }

  take(name: string): ReturnType<Keeper['take']> {
    const { port, launch } = this.#admitted.get(name) as Origin
    return { listen: port.listen, launch }
  }

  choose(troupe: TroupeState, agents: readonly TroupeAgent[]): () => Promise<void> {
    const never =
      whyHomeNeverKept(troupe, this.#home.workDirs) ??
      (this.#hasGuests ? 'has a terminal, or something else that only ends with its home' : undefined)
    if (never) this.#tell(troupe, `no process is kept after a test that ${never}.`)
    const reason =
      (never && `its test ${never}`) ??
      whyHomeReplaced(troupe) ??
      (this.#unfinished > 0 ? 'a call is still running' : undefined)
    const calling = inDirectCall(troupe)
    const fit = agents.filter((agent) => {
      const always = whyNeverKept(agent)
      if (always) this.#tell(troupe, `${agent.name} starts afresh in each test, because ${always}.`)
      const own = reason ?? always ?? whyReplaced(agent) ?? (calling.has(agent.name) ? 'it was left busy' : undefined)
      if (own) debug(agent.name, own)
      return !own
    })
    const mark = troupe.timeline.head
    return async () => {
      await Promise.all(fit.map((agent) => this.#keep(troupe, agent, mark)))
      this.isKept = !reason && this.#home.processes.size > 0
    }
  }

  async #keep(troupe: TroupeState, { name, lifecycle }: TroupeAgent, mark: number): Promise<void> {
    const origin = this.#admitted.get(name) as Origin
    const deadline = new AbortController()
    const cancel = startTimer(CLOSE_MS, () => deadline.abort(new Error('It took too long.')))
    try {
      await abortable(lifecycle.launch.closeSessions(), deadline.signal)
    } catch (error) {
      const { message } = error as Error
      return this.#tell(troupe, `${name} starts afresh in the next test, because its session did not end. ${message}`)
    } finally {
      cancel()
    }
    origin.port.detach()
    const hasStirred = (): boolean => !troupe.timeline.since(mark, name).every(isBackground)
    this.#home.processes.set(name, { ...origin, launch: lifecycle.handOver(), hasStirred })
  }

  async #tidy(): Promise<boolean> {
    const home = this.#home
    for (const [name, origin] of this.#admitted) if (!home.processes.has(name)) await release(origin)
    await home.emptyWorkDirs()
    return true
  }

  #tell({ warnings }: TroupeState, text: string): void {
    if (!this.#told.has(text)) warnings.warn(`With reuse: 'file', ${text}`)
    this.#told.add(text)
  }
}

function whyUnfit(kept: KeptProcess, fingerprint: string, { context }: AgentSetup): string | undefined {
  if (kept.fingerprint !== fingerprint) return 'its options differ'
  if (kept.launch.signal.aborted || !kept.launch.child?.isAlive()) return 'it has ended'
  if (kept.hasStirred() || !kept.port.isSound) return 'it was not at rest'
  const changed = [...kept.stamps].find(([path, stamp]) => stampOf(path, context.home) !== stamp)
  return changed && `${changed[0]} has changed`
}

function stampPaths({ context, scenario }: AgentSetup, { stamps }: Origin): void {
  const { resolve, home } = context
  const stamp = (path: string): string => {
    if (!stamps.has(path)) stamps.set(path, stampOf(path, home))
    return path
  }
  if (scenario) stamp(scenario.file)
  context.resolve = (path, what) => stamp(resolve(path, what))
}

function debug(name: string, reason: string): void {
  if (isOn('TROUPE_DEBUG')) process.stderr.write(`[${name}] Its process is not reused: ${reason}.\n`)
}
