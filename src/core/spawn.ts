import { mkdir } from 'node:fs/promises'
import { markProjectRoot } from '../sandbox/boundary.ts'
import { writeFiles } from '../sandbox/files.ts'
import { TroupeAgent } from './agent/agent.ts'
import { startModel } from './agent/model.ts'
import { type AgentSetup, checkAgents } from './agent/setup.ts'
import type { AgentParts } from './extension.ts'
import { guardNetwork, networkRulesOf } from './network.ts'
import type { TroupeState } from './state.ts'
import type { Agent } from './types.ts'

/** Starts the agents of one troupe, and knows which names are taken. */
export class Spawner {
  readonly agents = new Map<string, TroupeAgent>()
  readonly #state: TroupeState
  /** Each agent's boot. The entry is made at once, so that a second `spawn()` finds the name taken. */
  readonly #ready = new Map<string, Promise<void>>()
  readonly #lastOfHost = new Map<string, Promise<unknown>>()

  constructor(state: TroupeState) {
    this.#state = state
  }

  async spawn(given: unknown, site: Error): Promise<Agent[]> {
    const { extensions } = this.#state
    const setups = checkAgents(this.#state, given, [...this.#ready.keys(), ...this.#state.helpers], (all) => {
      for (const extension of extensions) extension.admit?.(all)
      const factor = Math.max(...all.map(({ options }) => options.host.timeoutFactor ?? 1))
      this.#state.raiseDefaults(factor)
    })
    const names = setups.map(({ context }) => context.name)
    const admitted = Promise.all(extensions.map((extension) => extension.prepare?.(setups)))
    const prepared = Promise.allSettled(setups.map((setup) => this.#prepare(setup, admitted))).then(async (results) => {
      for (const result of results) if (result.status === 'rejected') throw result.reason
      for (const { context } of setups) markProjectRoot(context.home, context.cwd)
      for (const extension of extensions) await extension.beforeStart?.(setups)
    })
    for (const setup of inStartOrder(setups)) this.#ready.set(setup.context.name, this.#start(setup, prepared, site))
    const boots = names.map((name) => this.#ready.get(name))
    const agents = (): TroupeAgent[] => names.flatMap((name) => this.agents.get(name) ?? [])
    try {
      await Promise.all(boots)
      for (const agent of agents()) agent.startScenario()
      return agents()
    } catch (error) {
      await Promise.all(agents().map((agent) => agent.dismiss()))
      await Promise.allSettled(boots)
      await Promise.all(extensions.map((extension) => extension.onSpawnFailed?.(setups)))
      for (const name of names) {
        this.agents.delete(name)
        this.#state.agents.delete(name)
        this.#ready.delete(name)
      }
      throw error
    }
  }

  async #prepare(setup: AgentSetup, admitted: Promise<unknown>): Promise<void> {
    await admitted
    const { context, options } = setup
    await this.#state.versions.learn(context.name, options.host)
    const parts: AgentParts = {}
    for (const extension of this.#state.extensions) Object.assign(parts, await extension.provide?.(setup))
    const { model, listen, starter, proxyUrl = await guardNetwork(this.#state, networkRulesOf(setup)) } = parts
    const { llm, realModel } = await startModel(this.#state, setup, model, listen)
    const agent = new TroupeAgent(this.#state, setup, { llm, model, realModel, proxyUrl, starter })
    this.agents.set(context.name, agent)
    this.#state.agents.set(context.name, agent.lifecycle)
    await mkdir(context.dir, { recursive: true })
    await writeFiles(context.cwd, options.files ?? {})
  }

  #start({ context, options: { host }, after }: AgentSetup, prepared: Promise<void>, site: Error): Promise<void> {
    const earlier = [prepared, ...after.map((name) => this.#ready.get(name)), this.#lastOfHost.get(host.name)]
    const ready = Promise.all(earlier).then(() => this.agents.get(context.name)?.lifecycle.boot(site))
    if (host.staggered) this.#lastOfHost.set(host.name, Promise.allSettled([ready]))
    return ready
  }
}

// Agents of a staggered host start in this order, so none may come before one that its `after` names.
function inStartOrder(setups: readonly AgentSetup[]): Set<AgentSetup> {
  const ordered = new Set<AgentSetup>()
  const add = (setup: AgentSetup): void => {
    if (ordered.has(setup)) return
    for (const other of setups) if (setup.after.includes(other.context.name)) add(other)
    ordered.add(setup)
  }
  for (const setup of setups) add(setup)
  return ordered
}
