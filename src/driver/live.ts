import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { pathText, type Relay } from '../../mock-llm/internal.ts'
import { findKey, LiveUnavailable, requireLive } from '../live/endpoint.ts'
import { isSecret } from '../live/key.ts'
import type { Ledger } from '../live/ledger.ts'
import type { AgentPlan } from './plan.ts'
import type { Stage } from './stage.ts'
import type { TestInfo } from './tracing.ts'
import type { Agent } from './types.ts'

const LIVE_TIMEOUT_MS = 120_000

const toldReasons = new Set<string>()

/** What a troupe does for its live agents. All but the checks is loaded when the first one starts. */
export class LiveAgents {
  readonly #stage: Stage
  readonly #test?: TestInfo
  readonly #hasOwnTimeout: boolean
  /** Scripted agents too, since none may get the key of another. */
  readonly #plans = new Map<string, AgentPlan>()
  #ledger?: Ledger

  constructor(stage: Stage, test: TestInfo | undefined, hasOwnTimeout: boolean) {
    this.#stage = stage
    this.#test = test
    this.#hasOwnTimeout = hasOwnTimeout
  }

  /** Throws, or skips the test, if these agents must not start. */
  admit(plans: readonly AgentPlan[]): void {
    const all = new Map([...this.#plans, ...plans.map((plan) => [plan.context.name, plan] as const)])
    const lives = [...all.values()].flatMap(({ options }) => options.live ?? [])
    const files = lives.flatMap(({ record }) => (record ? this.#pathOf(record) : []))
    const shared = files.find((file, index) => files.indexOf(file) !== index)
    if (shared) throw new TypeError(`Two agents would record to ${shared}. Give each a file of its own.`)

    for (const { options } of plans) if (options.live) this.#require(options.live)
    for (const key of [{}, ...lives].flatMap((live) => findKey(live) ?? [])) {
      this.#stage.recorder.options.redactor.learn({ API_KEY: key })
      if (isSecret(key)) for (const plan of all.values()) refuseKey(plan, key)
    }
    for (const plan of plans) this.#plans.set(plan.context.name, plan)
    if (lives.length > 0 && !this.#hasOwnTimeout) this.#stage.options.timeout = LIVE_TIMEOUT_MS
  }

  async relayFor({ context, options: { live } }: AgentPlan): Promise<Relay | undefined> {
    if (!live) return undefined
    const [{ createRelay }, { openLedger }] = await Promise.all([
      import('../live/relay.ts'),
      import('../live/ledger.ts'),
    ])
    const { redactor } = this.#stage.recorder.options
    this.#ledger ??= await openLedger()
    return createRelay({ agent: context.name, test: this.#test && redactor.text(this.#test.title) }, live, this.#ledger)
  }

  /** Goes straight to stderr, which no reporter hides. */
  async summarise(): Promise<void> {
    if (!this.#ledger) return
    const { summarise } = await import('../live/summary.ts')
    process.stderr.write(summarise(this.#stage.timeline.events, this.#ledger, this.#test?.title))
  }

  async saveRecordings(cast: ReadonlyMap<string, Agent>): Promise<void> {
    const { timeline, recorder, sandbox, rejections } = this.#stage
    for (const agent of cast.keys()) {
      const target = this.#plans.get(agent)?.options.live?.record
      if (!target) continue
      const { record } = await import('../live/record/from-run.ts')
      const run = { events: timeline.events, agents: cast, home: sandbox.home, redactor: recorder.options.redactor }
      // Without a runner nobody says that the test passed.
      const verdict = this.#test ? 'passed' : rejections.length > 0 ? 'failed' : 'unknown'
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
    return path.startsWith('file:') ? fileURLToPath(path) : resolve(this.#stage.options.baseDir, path)
  }
}

function refuseKey({ context, options }: AgentPlan, key: string): void {
  const [name] = Object.entries({ ...options.host.env, ...options.env }).find(([, value]) => value?.includes(key)) ?? []
  if (name === undefined) return
  throw new TypeError(
    `Agent '${context.name}' would get the key for live mode in ${name}. Take it out of env and passEnv: only the driver needs it.`,
  )
}
