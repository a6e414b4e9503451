import { setMaxListeners } from 'node:events'
import { type Evidence, lastEvents } from '../events/evidence.ts'
import { explainDamagedInstall } from '../hosts/damaged-install.ts'
import type { AgentContext } from '../hosts/host.ts'
import type { Exit } from '../process/child.ts'
import { unexpectedExit } from '../process/exit.ts'
import type { Release } from '../process/slots.ts'
import { queueForBoot } from './boot-queue.ts'
import { Launch } from './launch.ts'
import { nameAgent } from './name-agent.ts'
import { Output } from './output.ts'
import { unansweredAsks } from './permissions.ts'
import { silentModel } from './silent-model.ts'
import { Cutoff, type Stage } from './stage.ts'
import type { AgentOptions } from './types.ts'

/** An agent's launches, one after another. */
export class Lifecycle {
  launch: Launch
  session?: string
  /** Of the last launch that got ready. */
  api?: unknown
  /** The next launch, if it has been booted ahead of time. */
  spare?: Launch
  /** The latest boot. A host can ask for permission before it is ready, and a policy answers at once. */
  booting?: Promise<unknown>
  /** The restart that is under way. */
  restarting?: Promise<void>
  readonly #stage: Stage
  readonly #context: AgentContext
  readonly #options: AgentOptions
  readonly #output: Output
  #presence = presence()
  #relaunch = false

  constructor(stage: Stage, context: AgentContext, options: AgentOptions) {
    this.#stage = stage
    this.#context = context
    this.#options = options
    this.#output = new Output(context.name, stage.timeline)
    this.launch = this.#next(1)
  }

  /** Aborts when the process has gone and no restart is under way. */
  get gone(): AbortSignal {
    return this.#presence.signal
  }

  evidence(): Evidence[] {
    const events = this.#stage.timeline.of(this.#context.name)
    return [silentModel(events), unansweredAsks(events), this.#output.evidence(), lastEvents('Last events', events)]
  }

  async boot(site: Error): Promise<void> {
    const { launch } = this
    const { host } = this.#options
    const evidence = (): Evidence[] => {
      const known = explainDamagedInstall(host) ?? host.explainBoot?.(this.#output.stderr)
      const found: Evidence[] = known
        ? [
            ['Cause', known.cause.split('\n')],
            ['Fix', [known.fix]],
          ]
        : [this.#output.evidence()]
      return [...found, ['Full output', ['run with TROUPE_DEBUG=1']]]
    }
    const headline = (): string => `${this.#context.name} (${host.name}) did not start`
    const spec = { kind: 'work', headline, evidence, ends: launch.signal } as const
    const { bootTimeout } = this.#stage.options
    let release: Release | undefined
    try {
      // Two waits, so that the time in the queue does not count against the boot.
      if (!launch.child)
        release = await this.#stage.wait({ ...spec, timeout: Number.POSITIVE_INFINITY }, queueForBoot, site)
      const booting = this.#stage.wait(
        { ...spec, timeout: bootTimeout },
        (signal) =>
          launch.boot(this.session, signal).catch((error) => Promise.reject(nameAgent(error, headline(), signal))),
        site,
      )
      this.booting = booting
      const { session, api } = await booting
      Object.assign(this, { session, api })
      // Not earlier: boots take every core, and the test's own steps leave one free.
      this.#prebootNext()
    } catch (error) {
      await launch.stop()
      throw error
    } finally {
      release?.()
    }
  }

  restart(site: Error): Promise<void> {
    this.restarting ??= this.#restart(site).finally(() => {
      this.restarting = undefined
      this.#relaunch = false
      if (this.launch.signal.aborted) this.#presence.abort(this.launch.signal.reason)
    })
    return this.restarting
  }

  /** Also calls off a restart that is under way. */
  end(how: 'stop' | 'kill'): Promise<Exit> {
    this.#relaunch = false
    return this.launch[how]()
  }

  async #restart(site: Error): Promise<void> {
    this.#relaunch = true
    if (this.gone.aborted) this.#presence = presence()
    await this.launch.stop()
    if (!this.#relaunch) throw new Cutoff('It was ended before its new launch.', true)
    const { spare } = this
    // One that is still in the queue, or has died, is of no use. An ordinary boot also reports properly what is wrong.
    const isUsable = spare?.child?.isAlive() && !spare.endedBy
    this.launch = spare && isUsable ? spare : this.#next(this.launch.phase + 1)
    if (!isUsable) await spare?.kill()
    // Not earlier: whoever ends the agent meanwhile has to wait for the spare too.
    this.spare = undefined
    await this.boot(site)
  }

  #prebootNext(): void {
    const { host, prebootRestarts = 0 } = this.#options
    if (!host.preboot || this.launch.phase > prebootRestarts) return
    // Whoever ends the agent may have looked for a spare already.
    if (this.launch.endedBy || this.#stage.signal.aborted) return
    const spare = this.#next(this.launch.phase + 1)
    this.spare = spare
    queueForBoot(spare.signal)
      .then((release) => spare.preboot().finally(release))
      .catch(() => (spare === this.spare ? spare.kill() : undefined))
  }

  #next(phase: number): Launch {
    const onExit = (launch: Launch, how: string): void => this.#onExit(launch, how)
    return new Launch({
      stage: this.#stage,
      context: this.#context,
      options: this.#options,
      output: this.#output,
      phase,
      onExit,
    })
  }

  #onExit(launch: Launch, how: string): void {
    if (launch !== this.launch) return
    const stage = this.#stage
    if (!this.#relaunch) this.#presence.abort(launch.signal.reason)
    if (launch.endedBy || !launch.connection || this.#options.allowExit) return
    const headline = unexpectedExit(this.#context.name, how, 'stopped')
    stage.fail(new Error(stage.describe(headline, this.evidence())), launch.signal.reason)
  }
}

function presence(): AbortController {
  const controller = new AbortController()
  setMaxListeners(0, controller.signal)
  return controller
}
