import { optionsField, refuseExtra } from './arguments.ts'
import type {
  Answer,
  ContentOptions,
  DisconnectOptions,
  DisconnectStep,
  HttpErrorOptions,
  HttpErrorStep,
  Match,
  ReasoningStep,
  RefusalStep,
  RepeatOptions,
  RepeatStep,
  ReplyPart,
  ReplyStep,
  StallStep,
  Step,
  TextOptions,
  TextStep,
  ToolCallOptions,
  ToolCallStep,
  WhenStep,
} from './steps.ts'

// Builders only count their arguments. validateScript() checks the values, since it can name the position of the step.

/**
 * The model answers with text.
 *
 * @example
 * text('on it')
 * text('on it', { usage: { input: 150_000, output: 10 } })
 */
export function text(content: string, options: TextOptions | undefined): TextStep
export function text(content: string): TextStep
export function text(content: string, ...rest: unknown[]): TextStep {
  return { type: 'text', text: content, ...optionsField('text(content, options)', rest) }
}

/**
 * The model thinks aloud.
 *
 * @example
 * reply(reasoning('Two and two make four.'), text('4'))
 */
export function reasoning(content: string, options: ContentOptions | undefined): ReasoningStep
export function reasoning(content: string): ReasoningStep
export function reasoning(content: string, ...rest: unknown[]): ReasoningStep {
  return { type: 'reasoning', text: content, ...optionsField('reasoning(content, options)', rest) }
}

/**
 * The model declines, and the reply is marked as a refusal in the provider's way.
 *
 * @example
 * refusal('I cannot help with that.')
 */
export function refusal(explanation: string, options: ContentOptions | undefined): RefusalStep
export function refusal(explanation: string): RefusalStep
export function refusal(explanation: string, ...rest: unknown[]): RefusalStep {
  return { type: 'refusal', text: explanation, ...optionsField('refusal(explanation, options)', rest) }
}

/**
 * The model calls a tool. If the request did not offer it, that is a warning, and a failure under `strict`.
 * A string is sent as it is: the input of a free-form tool, or arguments that are not JSON.
 *
 * @example
 * toolCall('read', { path: 'a.txt' })
 * toolCall('read', '{"path": "a.t')
 * toolCall('made_up', {}, { allowUnoffered: true })
 */
export function toolCall(
  name: string,
  args: object | string = {},
  options?: ToolCallOptions,
  ...extra: []
): ToolCallStep {
  refuseExtra('toolCall(name, args, options)', extra)
  const fields = typeof args === 'string' ? { args: {}, raw: args } : { args }
  return { type: 'toolCall', name, ...fields, ...(options !== undefined && { options }) }
}

/**
 * Several parts in one response. A `gate()` may stand between them, and `httpError()`, `disconnect()` or `stall()`
 * last.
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
export function repeat(step: Answer, options: RepeatOptions = {}, ...extra: []): RepeatStep {
  refuseExtra('repeat(step, options)', extra)
  return { type: 'repeat', step, options }
}

/**
 * The provider answers with an HTTP error, in its own error body. At the end of a `reply()`, it is an error event in
 * a stream that began with a 200.
 *
 * @example
 * httpError(429, { retryAfter: 1 })
 * reply(text('Half an ans'), httpError(529))
 */
export function httpError(status: number, options: HttpErrorOptions = {}, ...extra: []): HttpErrorStep {
  refuseExtra('httpError(status, options)', extra)
  return { type: 'httpError', status, options }
}

/**
 * The connection breaks: before the headers, after some chunks, or at its place in a `reply()`.
 *
 * @example
 * disconnect({ afterChunks: 2 })
 * reply(text('Half an ans'), disconnect())
 */
export function disconnect(options: DisconnectOptions = {}, ...extra: []): DisconnectStep {
  refuseExtra('disconnect(options)', extra)
  return { type: 'disconnect', options }
}

/**
 * The response goes silent until the client gives up or the mock is closed.
 *
 * @example
 * reply(text('Let me th'), stall())
 */
export function stall(...extra: []): StallStep {
  refuseExtra('stall()', extra, 'For a silence that ends, write fault.slow({ firstTokenMs }, step).')
  return { type: 'stall' }
}
