// All that features and matchers may use of the core, besides its public types. None of it is public.

export { armCrash, armFailedStart } from '../faults/armed-faults.ts'
export { cutConnections, setConditions } from '../faults/connection-faults.ts'
export { findHelper } from '../faults/helper.ts'
export { hostRefusal, needIntercepted, needInterceptedHelper } from '../faults/intercepted.ts'
export { type HomePool, type Lease, loadHomePool } from '../reuse/load.ts'
export { readSessionLog } from './agent/session-log.ts'
export type { Extension } from './extension.ts'
export type { McpHost } from './host.ts'
export { describeBusy, runningTurns, syncLogs, waitUntilAllIdle, waitUntilIdleOrBlocked } from './idle.ts'
export {
  type AgentInternals,
  agentsOf,
  type Target,
  type TroupeInternals,
  targetOf,
  troupeInternals,
  type WaitSpec,
} from './internals.ts'
export type { ModelBackend, ModelConnection, NamedOptions } from './model-backend.ts'
export { guardNetwork } from './network.ts'
export { readRecords, type TimelineRecord, toRecord } from './records.ts'
export { TroupeState } from './state.ts'
export { checkTroupeOptions, RunningTroupe } from './troupe.ts'
export type { Outcome } from './verdict.ts'
export { WaitAborted } from './wait-aborted.ts'
export { evidenceOf, WAIT_RULES } from './wait-for.ts'
export { Warnings } from './warnings.ts'
