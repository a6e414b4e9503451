import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { pathText } from '../../base/url.ts'
import type { AgentParts, Extension, PlannedAgent } from '../../core/extension.ts'
import type { AgentInternals, TroupeInternals } from '../../core/internals.ts'
import type { TestInfo } from '../trace/start.ts'
import { findKey, LiveUnavailable, providerOf, requireLive } from './endpoint.ts'
import { isSecret } from './key.ts'
import type { Ledger } from './ledger.ts'
import { checkLive } from './options.ts'
import { whyHostCannotWork } from './pairing.ts'
import { withRetries } from './retry.ts'

const LIVE_TIMEOUT_MS = 120_000

const toldReasons = new Set<string>()

/** What a troupe does for its live agents. All but the checks is loaded when the first one starts. */
export class LiveBackend implements Extension {
  readonly #troupe: TroupeInternals
  readonly #test?: TestInfo
  /** Scripted agents are in here too, because they must not get a live agent's key either. */
  readonly #agents = new Map<string, PlannedAgent>()
  #ledger?: Ledger

  constructor(troupe: TroupeInternals, test: TestInfo | undefined) {
    this.#troupe = troupe
    this.#test = test
  }

  /** Throws, or skips the test, if these agents must not start. */
  admit(agents: readonly PlannedAgent[]): void {
    for (const { name, options } of agents) if (options.live) checkLive(`Agent '${name}', live`, options.live)
    const all = new Map([...this.#agents, ...agents.map((agent) => [agent.name, agent] as const)])
    const lives = [...all.values()].flatMap(({ options }) => options.live ?? [])
    const files = lives.flatMap(({ record }) => (record ? this.#pathOf(record) : []))
    const shared = files.find((file, index) => files.indexOf(file) !== index)
    if (shared) throw new TypeError(`Two agents would record to ${shared}. Give each a file of its own.`)

    for (const { options } of agents) if (options.live) this.#require(options.live)
    for (const agent of agents) checkPair(agent)
    for (const key of [{}, ...lives].flatMap((live) => findKey(live) ?? [])) {
      this.#troupe.redactor.hide([key])
      if (isSecret(key)) for (const agent of all.values()) refuseKey(agent, key)
    }
    for (const agent of agents) this.#agents.set(agent.name, agent)
    if (lives.length > 0) this.#troupe.raiseDefaults(1, LIVE_TIMEOUT_MS)
  }

  async provide({ name, options: { live } }: PlannedAgent): Promise<AgentParts> {
    if (!live) return {}
    const [{ createRelay }, { openLedger }] = await Promise.all([import('./relay.ts'), import('./ledger.ts')])
    if (live.record) await (await import('./record/save.ts')).checkReplaceable(this.#pathOf(live.record))
    const { redactor, timeline, agents } = this.#troupe
    this.#ledger ??= await openLedger()
    const test = this.#test && redactor.text(this.#test.title)
    return {
      model: {
        model: { id: live.model, provider: providerOf(live) },
        relay: await createRelay({ agent: name, test }, live, this.#ledger),
        runTurn: (attempt, signal) =>
          withRetries(timeline, agents.get(name) as AgentInternals, live.retries ?? 1, attempt, signal),
      },
    }
  }

  /** Prints the cost, straight to stderr, which no reporter hides. */
  async close(): Promise<void> {
    if (!this.#ledger) return
    const { summarise } = await import('./summary.ts')
    process.stderr.write(summarise(this.#troupe.timeline.events, this.#ledger, this.#test?.title))
  }

  async saveRecordings(verdict: 'passed' | 'failed' | 'unknown'): Promise<void> {
    const { timeline, redactor, sandbox, agents } = this.#troupe
    for (const agent of agents.keys()) {
      const target = this.#agents.get(agent)?.options.live?.record
      if (!target) continue
      const { record } = await import('./record/from-run.ts')
      const run = { events: timeline.events, agents, home: sandbox.home, redactor }
      process.stderr.write(`[live] ${agent}: ${await record(run, agent, this.#pathOf(target), verdict)}\n`)
    }
  }

  #require(live: Parameters<typeof requireLive>[0]): void {
    try {
      requireLive(live)
    } catch (error) {
      if (!(error instanceof LiveUnavailable) || !this.#test?.skip) throw error
      // Vitest's default reporter does not show why a test was skipped.
      if (!toldReasons.has(error.message)) process.stderr.write(`[live] Skipping live tests. ${error.message}\n`)
      toldReasons.add(error.message)
      this.#test.skip(error.message)
    }
  }

  #pathOf(record: string | URL): string {
    const path = pathText(record)
    return path.startsWith('file:') ? fileURLToPath(path) : resolve(this.#troupe.options.baseDir, path)
  }
}

function checkPair({ name, options: { host, live, spawnedBy } }: PlannedAgent): void {
  if (!live || !host.live) return
  // The caller of a worker chooses its model, so the adapter does not set it up for ours.
  const reason = whyHostCannotWork(spawnedBy === undefined ? host.live : { format: host.live.format }, live)
  if (reason) throw new TypeError(`Agent '${name}' cannot run ${host.name} on ${live.model}. ${reason}`)
}

function refuseKey({ name, options }: PlannedAgent, key: string): void {
  const [variable] =
    Object.entries({ ...options.host.env, ...options.env }).find(([, value]) => value?.includes(key)) ?? []
  if (variable === undefined) return
  throw new TypeError(
    `Agent '${name}' would get the key for live mode in ${variable}. Take it out of env and passEnv: only the troupe needs it.`,
  )
}
