export type { FaultOptions } from './driver/faults.ts'
export type { Helper } from './driver/helper.ts'
export type { LiveOptions } from './driver/live-options.ts'
export type { Agent, AgentOptions, Agents, Troupe, TroupeOptions } from './driver/types.ts'
export type { EventInit, EventPattern, EventType, TroupeEvent } from './events/types.ts'
export { type CommandOptions, command } from './hosts/command/index.ts'
export {
  type AgentContext,
  type Connection,
  defineHost,
  type Host,
  type HostAdapter,
  type LaunchContext,
} from './hosts/host.ts'
export type { Messages } from './messages/description.ts'
export { createTroupe } from './open-troupe.ts'
export type { Exit } from './process/child.ts'
export type { WaitOptions } from './scenario/define.ts'
export type { ToolResult, Turn } from './scenario/protocol.ts'
