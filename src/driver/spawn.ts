import { mkdir } from 'node:fs/promises'
import { markProjectRoot } from '../sandbox/boundary.ts'
import { writeFiles } from '../sandbox/files.ts'
import { TroupeAgent } from './agent.ts'
import type { LiveAgents } from './live.ts'
import { startModel } from './model.ts'
import { guardNetwork } from './network.ts'
import { type AgentPlan, planAgents } from './plan.ts'
import type { Stage } from './stage.ts'

/** Starts the agents of one troupe, and knows which names are taken. */
export class Spawner {
  readonly agents = new Map<string, TroupeAgent>()
  readonly #stage: Stage
  readonly #live: LiveAgents
  /** Has an agent from the moment that it is asked for. */
  readonly #ready = new Map<string, Promise<void>>()
  readonly #lastOfHost = new Map<string, Promise<unknown>>()

  constructor(stage: Stage, live: LiveAgents) {
    this.#live = live
    this.#stage = stage
  }

  async spawn(given: unknown, site: Error): Promise<TroupeAgent[]> {
    const plans = planAgents(this.#stage, given, [...this.#ready.keys(), ...this.#stage.helpers], (all) =>
      this.#live.admit(all),
    )
    const names = plans.map(({ context }) => context.name)
    const prepared = Promise.allSettled(plans.map((plan) => this.#prepare(plan))).then((results) => {
      for (const result of results) if (result.status === 'rejected') throw result.reason
      for (const { context } of plans) markProjectRoot(context.home, context.cwd)
    })
    for (const plan of inStartOrder(plans)) this.#ready.set(plan.context.name, this.#start(plan, prepared, site))
    const boots = names.map((name) => this.#ready.get(name))
    const agents = (): TroupeAgent[] => names.flatMap((name) => this.agents.get(name) ?? [])
    try {
      await Promise.all(boots)
      for (const agent of agents()) agent.startScenario()
      return agents()
    } catch (error) {
      await Promise.all(agents().map((agent) => agent.dismiss()))
      await Promise.allSettled(boots)
      for (const name of names) {
        this.agents.delete(name)
        this.#ready.delete(name)
      }
      throw error
    }
  }

  async #prepare(plan: AgentPlan): Promise<void> {
    const { context, options } = plan
    for (const env of [options.host.env, options.env]) this.#stage.recorder.options.redactor.learn(env ?? {})
    const proxyUrl = await guardNetwork(this.#stage, {
      name: context.name,
      kind: 'agent',
      harmlessAddresses: options.host.harmlessAddresses,
      allowRefusedNetwork: options.allowRefusedNetwork,
    })
    const llm = await startModel(this.#stage, this.agents, plan, await this.#live.relayFor(plan))
    this.agents.set(context.name, new TroupeAgent(this.#stage, this.agents, plan, llm, proxyUrl))
    await mkdir(context.dir, { recursive: true })
    await writeFiles(context.cwd, options.files ?? {})
  }

  #start({ context, options: { host }, after }: AgentPlan, prepared: Promise<void>, site: Error): Promise<void> {
    const earlier = [prepared, ...after.map((name) => this.#ready.get(name)), this.#lastOfHost.get(host.name)]
    const ready = Promise.all(earlier).then(() => this.agents.get(context.name)?.lifecycle.boot(site))
    if (host.staggered) this.#lastOfHost.set(host.name, Promise.allSettled([ready]))
    return ready
  }
}

// So that a host's stagger never makes an agent wait for one that is to start after it.
function inStartOrder(plans: readonly AgentPlan[]): Set<AgentPlan> {
  const ordered = new Set<AgentPlan>()
  const add = (plan: AgentPlan): void => {
    if (ordered.has(plan)) return
    for (const other of plans) if (plan.after.includes(other.context.name)) add(other)
    ordered.add(plan)
  }
  for (const plan of plans) add(plan)
  return ordered
}
