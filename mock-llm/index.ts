export type { LlmMessage, LlmOutcome, LlmRequest } from './conversation/request.ts'
export type { MockLlmEvent, MockLlmOptions } from './core/options.ts'
export { loadScript } from './file/index.ts'
export { mockLlmHandlers } from './msw/index.ts'
export type { MockLlmHandlers } from './msw/types.ts'
export {
  disconnect,
  httpError,
  reasoning,
  refusal,
  repeat,
  reply,
  stall,
  text,
  toolCall,
  when,
} from './script/builders.ts'
export { fault } from './script/fault.ts'
export { gate } from './script/gate.ts'
export type { Answer, Gate, ReplyPart, Script, Step } from './script/steps.ts'
export { type MockLlm, startMockLlm } from './start.ts'
