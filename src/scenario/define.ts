import type { EventOf, EventPattern, TroupeEvent } from '../events/types.ts'
import type { AgentCalls, CallOptions } from './protocol.ts'

export interface WaitOptions extends CallOptions {
  /** Leaves out this event and all before it. */
  after?: TroupeEvent
}

export interface EventSource {
  /** The events so far. The list grows as more arrive. */
  readonly events: readonly TroupeEvent[]
  /** Resolves with the first event, past or future, that matches. */
  waitFor<const P extends EventPattern>(pattern: P, options?: WaitOptions): Promise<EventOf<P>>
}

export interface ScenarioContext<Native = unknown> {
  /** The agent whose process this is. */
  agent: AgentCalls & EventSource & { name: string; session: string; cwd: string }
  /** Every agent's events. */
  troupe: EventSource
  /** The agent's name, unless the test gave another role. */
  role: string
  /** 1 at the first launch, and one more after each restart. */
  phase: number
  /** The host's own context. */
  native: Native
  /** Aborts at the scenario's deadline. */
  signal: AbortSignal
  /** Puts a `scenario.mark` event on the timeline, for the test and other scenarios to wait for. */
  mark(name: string): Promise<void>
}

export interface Scenario<Native = unknown> {
  readonly kind: 'scenario'
  run(context: ScenarioContext<Native>): unknown
}

/**
 * The default export of a scenario module, which runs inside the host's process. It passes by returning.
 *
 * @example
 * export default defineScenario(async ({ agent }) => {
 *   const { text } = await agent.callTool('intercom', { action: 'list' })
 *   assert.match(text, /worker/)
 * })
 */
export function defineScenario<Native = unknown>(run: Scenario<Native>['run']): Scenario<Native> {
  if (typeof run !== 'function') throw new TypeError('defineScenario() takes a function: async ({ agent }) => { ... }')
  return { kind: 'scenario', run }
}
