import type { RealModel, Relay } from '../../mock-llm/internal.ts'
import type { AgentInternals } from './internals.ts'
import type { AgentOptions } from './types.ts'

export interface NamedOptions {
  name: string
  options: AgentOptions
}

/** Answers the model requests of agents that have no script. Live mode is one. */
export interface ModelBackend {
  /** Throws if these agents must not start. It may return a default `timeout` that suits its models. */
  admit(agents: readonly NamedOptions[]): number | undefined
  /** Nothing, for an agent whose script answers. */
  connect(agent: NamedOptions): Promise<ModelConnection | undefined>
  /** Called when every agent has stopped. */
  close(): Promise<void>
}

export interface ModelConnection {
  relay: Relay
  model: RealModel
  /** Runs the turn of a prompt, and may try it again. */
  runTurn<T>(agent: AgentInternals, attempt: () => Promise<T>, signal: AbortSignal): Promise<T>
}
