import type { RealModel } from '../../../mock-llm/internal.ts'
import type { Env } from '../../sandbox/env.ts'

/** The agent that an adapter works for. The same at every launch. */
export interface AgentContext {
  name: string
  /** The troupe's scratch home. */
  home: string
  /** A folder for the adapter's own files, which no other agent uses. */
  dir: string
  cwd: string
  /** The agent's mock server, without a path. */
  llmUrl: string
  /**
   * The model behind `llmUrl` in live mode, or the one that a recording was made with. Set the host up for it as its user
   * would, since hosts choose their request fields, tools and prompts by the model.
   */
  model?: RealModel
  /** The agent's refusing proxy. The usual variables name it already. */
  proxyUrl: string
  /** The variables that the user gave the host and the agent. They win over the adapter's own. */
  userEnv?: Env
  /** The agent's own `args`. `spawn()` puts them after the adapter's. */
  userArgs?: readonly string[]
  /** The test has called `troupe.intercept()` or named a helper. A host that filters its children's variables has to hand on NODE_OPTIONS. */
  isIntercepted?: boolean
  /** Finds a path that the user wrote. Throws, calling it a `what`, if there is nothing there. */
  resolve(path: string, what: string): string
}
