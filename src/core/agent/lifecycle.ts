import { setMaxListeners } from 'node:events'
import type { MockLlm } from '../../../mock-llm/index.ts'
import { type Evidence, lastEvents } from '../../events/evidence.ts'
import type { Exit } from '../../process/child.ts'
import { crashOnEnd, unexpectedExit } from '../../process/exit.ts'
import type { Release } from '../../process/slots.ts'
import { queueForBoot } from '../boot-queue.ts'
import type { Starter } from '../extension.ts'
import type { AgentContext } from '../host.ts'
import type { AgentInternals, TroupeInternals } from '../internals.ts'
import type { AgentOptions } from '../types.ts'
import { WaitAborted } from '../wait-aborted.ts'
import { Launch, type LaunchOptions, type Origin } from './launch.ts'
import { nameAgent } from './name-agent.ts'
import { Output } from './output.ts'
import { unansweredAsks } from './permissions.ts'
import { silentModel } from './silent-model.ts'

/** An agent's launches. They come one after another or, in a pool of workers, at the same time. */
export class Lifecycle implements AgentInternals {
  launch: Launch
  /** Of the last launch that got ready. */
  api?: unknown
  /** The next launch, if it has been booted ahead of time. */
  spare?: Launch
  /** The latest boot. A host can ask for permission before it is ready, and a policy answers at once. */
  booting?: Promise<unknown>
  restarting?: Promise<void>
  /** Of the process that it has handed over. */
  formerPid?: number
  readonly #troupe: TroupeInternals
  context: AgentContext
  readonly options: AgentOptions
  readonly llm: MockLlm
  readonly starter?: Starter
  readonly #earlier: Launch[] = []
  readonly #output: Output
  /** The connection of the last launch that got ready, whose host may move on to another session. */
  #main: { session?: string } = {}
  #gone = newController()
  #relaunch = false

  constructor(troupe: TroupeInternals, context: AgentContext, options: AgentOptions, llm: MockLlm, starter?: Starter) {
    this.#troupe = troupe
    this.context = context
    this.options = starter ? { ...options, host: starter.host } : options
    this.llm = llm
    this.starter = starter
    this.#output = new Output(context.name, troupe)
    this.launch = this.#next(1)
  }

  get name(): string {
    return this.context.name
  }

  get session(): string | undefined {
    return this.#main.session
  }

  set session(session: string | undefined) {
    this.#main = { session }
  }

  get gone(): AbortSignal {
    return this.#gone.signal
  }

  /** Those that have got as far as a process. */
  get launches(): Launch[] {
    return [...this.#earlier, this.launch].filter(({ child }) => child)
  }

  get running(): Launch[] {
    return this.launches.filter(({ signal }) => !signal.aborted)
  }

  /** Those that are running, or else the latest. */
  get current(): Launch[] {
    const { running } = this
    return running.length > 0 ? running : [this.launch]
  }

  /** With a reason, it ends every wait for this agent. Without one, waits are possible again. */
  setGone(reason: unknown): void {
    if (reason) this.#gone.abort(reason)
    else if (this.gone.aborted) this.#gone = newController()
  }

  evidence(): Evidence[] {
    const events = this.#troupe.timeline.of(this.name)
    // An orchestrator may leave all use of a model to its workers.
    const hasWorkers = [...this.#troupe.agents.values()].some(({ options }) => options.spawnedBy === this.name)
    const usesModel = !hasWorkers || events.some(({ type }) => type === 'llm.request')
    return [
      ...(this.launch.child && usesModel ? [silentModel(events)] : []),
      unansweredAsks(events),
      ...this.launch.evidence(),
      this.#output.evidence(),
      ...this.#troupe.extensions.flatMap((extension) => extension.evidence?.(this.name) ?? []),
      lastEvents('Last events', events),
    ]
  }

  async boot(site: Error): Promise<void> {
    if (this.starter) return
    const { launch } = this
    const { host } = this.options
    const evidence = (): Evidence[] => {
      const known = host.explainBoot?.(this.#output.stderr)
      const found: Evidence[] = known
        ? [
            ['Cause', known.cause.split('\n')],
            ['Fix', [known.fix]],
          ]
        : [this.#output.evidence()]
      return [...launch.evidence(), ...found, ['Full output', ['run with TROUPE_DEBUG=1']]]
    }
    const headline = (): string => `${this.name} (${host.name}) did not start`
    const spec = { kind: 'work', headline, evidence, ends: launch.signal } as const
    const { bootTimeout } = this.#troupe.options
    let release: Release | undefined
    const endBoot = this.#troupe.bootClock.start()
    try {
      // Two waits, so that the time in the queue does not count against the boot.
      if (!launch.child)
        release = await this.#troupe.wait({ ...spec, timeout: Number.POSITIVE_INFINITY }, queueForBoot, site)
      const booting = this.#troupe.wait(
        { ...spec, timeout: bootTimeout },
        (signal) =>
          launch
            .boot(this.session, signal)
            .catch((error) => Promise.reject(nameAgent(error, headline(), signal, this.#troupe.versions.noteFor()))),
        site,
      )
      this.booting = booting
      const connection = await booting
      this.#main = connection
      this.api = connection.api
      // The next launch boots only now, because boots use every core and the test's own steps leave one free.
      this.#prebootNext()
    } catch (error) {
      await launch.stop()
      throw error
    } finally {
      release?.()
      endBoot()
    }
  }

  restart(site: Error): Promise<void> {
    this.restarting ??= this.#restart(site).finally(() => {
      this.restarting = undefined
      this.#relaunch = false
      if (this.launch.signal.aborted) this.#gone.abort(this.launch.signal.reason)
    })
    return this.restarting
  }

  /** A launch with this agent's options, which is not among its launches yet. */
  createLaunch(): Launch {
    return this.#next(this.launches.length + 1)
  }

  /** Takes a running process as its next launch. By default that is one which an earlier test has kept. */
  adopt(launch: Launch, origin: Origin = { kept: true }): void {
    const options = this.#launchOptions(this.launches.length + 1)
    if (this.starter?.executable) this.#troupe.actions++ // The test's own code has launched it.
    this.#earlier.push(this.launch)
    this.launch = launch
    launch.moveTo(options, origin)
  }

  /** Gives up its process, so that nothing which holds this agent can reach it any more. */
  handOver(): Launch {
    const { launch } = this
    this.formerPid = launch.child?.pid
    this.#main = { session: this.session }
    this.launch = this.#next(launch.phase)
    return launch
  }

  /** Also calls off a restart that is under way. */
  async end(how: 'stop' | 'kill' | 'killGroup', launches: readonly Launch[] = this.current): Promise<Exit> {
    this.#relaunch = false
    return (await Promise.all(launches.map((launch) => launch[how]()))).at(-1) as Exit
  }

  async #restart(site: Error): Promise<void> {
    this.#relaunch = true
    this.setGone(undefined)
    await this.launch.stop()
    if (!this.#relaunch) throw new WaitAborted('It was ended before its new launch.', true)
    const { spare } = this
    // A spare that is still in the queue or has died is replaced by an ordinary boot, which reports what is wrong.
    const isUsable = spare?.child?.isAlive() && !spare.endedBy
    this.#earlier.push(this.launch)
    this.launch = spare && isUsable ? spare : this.#next(this.launch.phase + 1)
    if (!isUsable) await spare?.killGroup()
    // It is cleared only now, so that whoever ends the agent meanwhile also waits for the spare to end.
    this.spare = undefined
    await this.boot(site)
  }

  #prebootNext(): void {
    const { host, prebootRestarts = 0 } = this.options
    if (!host.preboot || this.launch.phase > prebootRestarts) return
    // The agent is being ended, and nobody would end a spare that started now.
    if (this.launch.endedBy || this.#troupe.signal.aborted) return
    const spare = this.#next(this.launch.phase + 1)
    this.spare = spare
    queueForBoot(spare.signal)
      .then((release) => spare.preboot().finally(release))
      .catch(() => (spare === this.spare ? spare.killGroup() : undefined))
  }

  #next(phase: number): Launch {
    return new Launch(this.#launchOptions(phase))
  }

  #launchOptions(phase: number): LaunchOptions {
    const onExit = (launch: Launch, how: string): void => this.#onExit(launch, how)
    return {
      troupe: this.#troupe,
      context: this.context,
      options: this.options,
      output: this.#output,
      phase,
      onExit,
    }
  }

  #onExit(launch: Launch, how: string): void {
    if (launch !== this.launch && !this.starter) return
    const troupe = this.#troupe
    if (!this.#relaunch && !this.starter) this.#gone.abort(launch.signal.reason)
    if (!launch.connection || this.options.allowExit) return
    const explain = (headline: string): Error => new Error(troupe.describe(headline, this.evidence()))
    if (launch.endedBy === 'stopped' && launch.hasCrashed)
      troupe.failEvenAtShutdown(explain(crashOnEnd(this.name, how, 'stopped')))
    if (launch.endedBy || this.starter) return
    const error = explain(unexpectedExit(this.name, how, 'stopped'))
    if (troupe.signal.aborted && launch.hasCrashed) troupe.failEvenAtShutdown(error)
    else troupe.fail(error, launch.signal.reason)
  }
}

function newController(): AbortController {
  const controller = new AbortController()
  setMaxListeners(0, controller.signal)
  return controller
}
