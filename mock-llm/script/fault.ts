import { refuseExtra } from './arguments.ts'
import type {
  Answer,
  ContentTypeStep,
  CutShortStep,
  MixOptions,
  MixStep,
  RefusedOptions,
  RefusedStep,
  SimpleFaultStep,
  SlowOptions,
  SlowStep,
} from './steps.ts'

/** The builders in `fault`. */
export interface Faults {
  /** A 400 that says, in the provider's own words, that the conversation is too long. */
  contextOverflow(): SimpleFaultStep
  /** The request that takes the step is reset, and then the port refuses connections for a while. */
  refused(options?: RefusedOptions): RefusedStep
  /** The response ends cleanly, but without the end that its format requires. */
  unterminated(step?: Answer): CutShortStep
  /** A 200 with a frame or a body that is not JSON. */
  malformedJson(): SimpleFaultStep
  /** A well-formed completion with nothing in it. */
  empty(): SimpleFaultStep
  /** The reply finishes because it hit the token limit. */
  length(step?: Answer): CutShortStep
  /** The response has this `Content-Type` instead of the right one. */
  contentType(type: string, step?: Answer): ContentTypeStep
  /** The step's response takes its time. */
  slow(options: SlowOptions, step: Answer): SlowStep
  /** Draws one step by weight for each request. The same seed gives the same sequence in every mock. */
  mix(options: MixOptions, ...choices: (readonly [weight: number, step: Answer])[]): MixStep
}

/**
 * Steps in which the provider or the network misbehaves, beside `httpError()`, `disconnect()` and `stall()`.
 *
 * @example
 * const script = [fault.empty(), fault.slow({ firstTokenMs: 500 }, text('at last'))]
 */
export const fault: Faults = {
  contextOverflow: (...extra) => built({ type: 'fault.contextOverflow' }, '', extra),
  refused: (options = {}, ...extra) => built({ type: 'fault.refused', options }, 'options', extra),
  unterminated: (step, ...extra) => built({ type: 'fault.unterminated', step }, 'step', extra),
  malformedJson: (...extra) => built({ type: 'fault.malformedJson' }, '', extra),
  empty: (...extra) => built({ type: 'fault.empty' }, '', extra),
  length: (step, ...extra) => built({ type: 'fault.length', step }, 'step', extra),
  contentType: (contentType, step, ...extra) =>
    built({ type: 'fault.contentType', contentType, step }, 'type, step', extra),
  slow: (options, step, ...extra) => built({ type: 'fault.slow', options, step }, 'options, step', extra),
  mix: (options, ...choices) => ({ type: 'fault.mix', options, choices }),
}

function built<const Fault extends { type: string }>(step: Fault, parameters: string, extra: unknown[]): Fault {
  refuseExtra(`${step.type}(${parameters})`, extra)
  return step
}
