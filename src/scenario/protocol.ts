import type { Timeline } from '../events/timeline.ts'
import type { McpResult, TroupeEvent, TurnStatus } from '../events/types.ts'

/** Holds `<port>:<token>`. The scenario plugin removes it from the environment, so no grandchild sees it. */
export const CONTROL_VARIABLE = 'TROUPE_CONTROL'

export interface ToolResult {
  text: string
  isError: boolean
  /** The tool's structured result, where the host has one. */
  details?: unknown
  /** What the server answered, for a tool of `mcpServers`. A scenario module does not get it. */
  mcp?: McpResult
}

export interface Turn {
  /** The last thing that the model said in this turn, or `''`. */
  text: string
  /** The agent's events from `turn.start` to `turn.end`. */
  events: TroupeEvent[]
  status: Exclude<TurnStatus, 'failed'>
}

export interface CallOptions {
  /** In milliseconds. The default is the troupe's `timeout`. */
  timeout?: number
}

/** The calls that a test and a scenario module both have. */
export interface AgentCalls {
  /** Runs a turn and resolves at its end. Rejects if the turn failed. */
  prompt(text: string, options?: CallOptions): Promise<Turn>
  /** Calls a tool with no model turn. */
  callTool(name: string, args?: unknown, options?: CallOptions): Promise<ToolResult>
  /** Resolves when no turn is running or queued. */
  idle(options?: CallOptions): Promise<void>
  /** Aborts the running turn, and resolves when it has ended. */
  interrupt(options?: CallOptions): Promise<void>
  /** The host's own persisted log of the main session, or of the one named. Works after the process has died. */
  sessionLog(session?: string): Promise<TroupeEvent[]>
}

export interface ScenarioRequest {
  url: string
  role: string
  phase: number
  timeout: number
  agent: { name: string; session: string; cwd: string }
}

export type Verdict = { passed: true } | { passed: false; error: Error }

/** What the core does for a running scenario. */
export interface ScenarioServices extends AgentCalls {
  mark(name: string): void
  /** Throws under `strict`, and warns otherwise. */
  refuseIfStrict?(message: string): void
}

export type ScenarioRunner = (
  request: ScenarioRequest,
  services: ScenarioServices,
  timeline: Timeline,
) => Promise<Verdict>

/** What every scenario plugin offers, next to the methods of its own host. */
export interface ScenarioMethods {
  runScenario(request: ScenarioRequest): Promise<Verdict>
  mirror(events: TroupeEvent[], isFirst?: boolean): void
}

export interface DriverMethods {
  service(name: keyof ScenarioServices, args: unknown[]): Promise<unknown>
}
