import type {
  Answer,
  DisconnectOptions,
  DisconnectStep,
  HttpErrorOptions,
  HttpErrorStep,
  Match,
  ReasoningStep,
  RepeatOptions,
  RepeatStep,
  ReplyPart,
  ReplyStep,
  StallStep,
  Step,
  TextStep,
  ToolCallOptions,
  ToolCallStep,
  WhenStep,
} from './steps.ts'

// Builders do not check their arguments. validateScript() does, since it can name the position of the step.

/**
 * The model answers with text.
 *
 * @example
 * text('on it')
 */
export function text(content: string): TextStep {
  return { type: 'text', text: content }
}

/**
 * The model thinks aloud.
 *
 * @example
 * reply(reasoning('Two and two make four.'), text('4'))
 */
export function reasoning(content: string): ReasoningStep {
  return { type: 'reasoning', text: content }
}

/**
 * The model calls a tool. If the request did not offer it, that is a warning, and a failure under `strict`.
 *
 * @example
 * toolCall('read', { path: 'a.txt' })
 * toolCall('made_up', {}, { allowUnoffered: true })
 */
export function toolCall(name: string, args: object = {}, options?: ToolCallOptions): ToolCallStep {
  return { type: 'toolCall', name, args, ...(options !== undefined && { options }) }
}

/**
 * Several parts in one response. A `gate()` may stand between them, and `disconnect()` or `stall()` last.
 *
 * @example
 * reply(text('Reading both.'), toolCall('read', { path: 'a.txt' }), toolCall('read', { path: 'b.txt' }))
 */
export function reply(...parts: ReplyPart[]): ReplyStep {
  return { type: 'reply', parts }
}

/**
 * Keeps steps for the requests that match, and for those that bring back the results of these steps' tool calls.
 * A string or a RegExp is short for `{ text }`.
 *
 * @example
 * when('Review a.txt', toolCall('read', { path: 'a.txt' }), text('Looks good'))
 * when({ side: 'title' }, text('A code review'))
 */
export function when(match: Match, ...steps: Step[]): WhenStep {
  return { type: 'when', match, steps }
}

/**
 * Lets a step answer more than one request.
 *
 * @example
 * repeat(httpError(503), { times: 2 })
 * repeat((request) => text(request.text))
 */
export function repeat(step: Answer, options: RepeatOptions = {}): RepeatStep {
  return { type: 'repeat', step, options }
}

/**
 * The provider answers with an HTTP error, in its own error body.
 *
 * @example
 * httpError(429, { retryAfter: 1 })
 */
export function httpError(status: number, options: HttpErrorOptions = {}): HttpErrorStep {
  return { type: 'httpError', status, options }
}

/**
 * The connection breaks: before the headers, after some chunks, or at its place in a `reply()`.
 *
 * @example
 * disconnect({ afterChunks: 2 })
 * reply(text('Half an ans'), disconnect())
 */
export function disconnect(options: DisconnectOptions = {}): DisconnectStep {
  return { type: 'disconnect', options }
}

/**
 * The response goes silent until the client gives up or the mock is closed.
 *
 * @example
 * reply(text('Let me th'), stall())
 */
export function stall(): StallStep {
  return { type: 'stall' }
}
