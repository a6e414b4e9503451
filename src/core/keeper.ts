import type { listen } from '../../mock-llm/internal.ts'
import type { TroupeAgent } from './agent/agent.ts'
import type { Launch } from './agent/launch.ts'
import type { AgentSetup } from './agent/setup.ts'
import type { NetworkRules } from './network.ts'
import type { TroupeState } from './state.ts'

/** Gives a troupe the processes of earlier tests, and takes its own at the end. reuse/ implements it. */
export interface Keeper {
  /** Called with the agents of each `spawn()`. It ends the kept processes of those names that do not fit. */
  admit(troupe: TroupeState, setups: readonly AgentSetup[]): Promise<void>
  /** In place of `guardNetwork()`. */
  guardNetwork(rules: NetworkRules): Promise<string>
  /** What an admitted agent runs on: the port for its mock and, if one was kept, its process. */
  take(name: string): { listen: typeof listen; launch?: Launch }
  /**
   * Called when the test has passed, before its calls are cut short. The function that it returns takes the
   * processes that can be kept away from their agents.
   */
  choose(troupe: TroupeState, agents: readonly TroupeAgent[]): () => Promise<void>
}
