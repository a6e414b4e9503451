// What src/ may use of the mock besides index.ts. None of it is public.
export { BOOLEAN, checkFields, FUNCTION, type Rule, type Wording } from './checks.ts'
export { describeUnplannedCompactions } from './conversation/compactions.ts'
export { maskQuery } from './conversation/mask.ts'
export type { LiveOutcome, LlmUsage } from './conversation/request.ts'
export { type Actions, jsonActions, refusalActions } from './core/actions.ts'
export { sessionFromHeaders } from './core/classify.ts'
export { createMock } from './core/mock.ts'
export { HANDLERS } from './core/options.ts'
export type { ModelCall, Relay } from './core/respond.ts'
export { isScriptPath } from './file/index.ts'
export { isUrl, pathText } from './file/url.ts'
export { VERSION as SCRIPT_VERSION } from './file/version.ts'
export type { Intercept } from './http/intercept.ts'
export { listen } from './http/listen.ts'
export { SharedPort } from './http/shared-port.ts'
export { enterTestScope } from './script/hidden-gates.ts'
export { type CapturedValue, findCaptures, type Placeholders, type TroupeValue } from './script/placeholders.ts'
export { PROVIDER_NAMES, type RealModel, recordedModelOf } from './script/recorded-model.ts'
export { mockOf, startServer } from './start.ts'
export { isOn } from './switches.ts'
export { isRecord, mapLeaves, messageOf, show } from './values.ts'
export {
  asIfRunning,
  currentTask,
  isInCoverage,
  runnerPid,
  snapshotUpdateMode,
  type VitestTask,
  vitestConfig,
  vitestTask,
  vitestTestFile,
} from './vitest-internals.ts'
export type { Json, LiveFormat, ReplySoFar } from './wire/live.ts'
export { formats } from './wire/registry.ts'
