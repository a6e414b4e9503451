export { inHome } from './base/in-home.ts'
export {
  type AgentContext,
  type Connection,
  defineHost,
  type Host,
  type HostAdapter,
  type LaunchContext,
  type McpHost,
  type WorkerAdapter,
} from './core/host.ts'
export type { LiveOptions } from './core/live-options.ts'
export type { Loaded, LoadedHook, LoadedPart } from './core/parts.ts'
export type {
  Agent,
  AgentOptions,
  Agents,
  ConnectionFaultOptions,
  CrashOptions,
  FaultOptions,
  Helper,
  KillOptions,
  RunOptions,
  RunResult,
  Troupe,
  TroupeOptions,
} from './core/types.ts'
export type { EventInit, EventPattern, EventType, McpResult, TroupeEvent } from './events/types.ts'
export { createTroupe } from './features/open-troupe.ts'
export { type CommandOptions, command } from './hosts/command/index.ts'
export { defineMcpHost, type McpAdapter, type McpServer, type WithMcp } from './hosts/kit/mcp/index.ts'
export { type StdioHost, spawnStdio } from './hosts/kit/stdio.ts'
export type { Messages } from './messages/description.ts'
export type { Exit } from './process/child.ts'
export type { WaitOptions } from './scenario/define.ts'
export type { ToolResult, Turn } from './scenario/protocol.ts'
