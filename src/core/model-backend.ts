import type { RealModel, Relay } from '../../mock-llm/internal.ts'

/** Answers an agent's model requests in place of a script, as live mode does. */
export interface ModelConnection {
  relay: Relay
  model: RealModel
  /** Runs the turn of a prompt, and may try it again. */
  runTurn<T>(attempt: () => Promise<T>, signal: AbortSignal): Promise<T>
}
