import type { LlmRequest } from '../../mock-llm/conversation/request.ts'
import type { LiveOptions } from './options.ts'

/** Gives the reason why a request must not leave, or nothing. */
export type Screen = (request: LlmRequest) => string | undefined

// A symbol, since it is no option for users.
const SCREEN = Symbol('screen')

export function screened(live: LiveOptions, screen: Screen): LiveOptions {
  return Object.assign({ [SCREEN]: screen }, live)
}

export function screenOf(live: LiveOptions): Screen | undefined {
  return Reflect.get(live, SCREEN)
}
