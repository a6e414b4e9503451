import { aBoolean, aFunction, checkFields, type Rule, refuse, STRING } from '../../src/base/checks.ts'
import { isIntegerFrom, isRecord } from '../../src/base/values.ts'
import type { LlmMessage, LlmOutcome, LlmRequest } from '../conversation/request.ts'
import type { Script } from '../script/steps.ts'

/**
 * The options of `startMockLlm`.
 *
 * @example
 * const options: MockLlmOptions = { name: 'planner', script: [text('hi')], allowUnusedSteps: true }
 */
export interface MockLlmOptions {
  /** The steps, or the path of a `.json`, `.yaml` or `.yml` file that holds them. */
  script?: Script | string | URL
  /** msw request handlers, which get whatever is not a model request. */
  handlers?: readonly MswHandler[]
  /** A free one by default. */
  port?: number
  /** Whom this mock serves, such as `'planner'`. Used in messages. */
  name?: string
  /** Code points in each streamed chunk. 16 by default. */
  chunkSize?: number
  /** A request without a step still gets an error, but is no failure. */
  allowUnscripted?: boolean
  /** `verify()` accepts steps that no request took. */
  allowUnusedSteps?: boolean
  /** A request may offer tools that the provider of its wire format would refuse, such as one named `notes.add`. */
  allowInvalidTools?: boolean
  /**
   * A request that its provider would refuse, and a reply that no real model could give, are failures and not warnings.
   * Default: true.
   */
  strict?: boolean
  /** Names the kind of a request that is not a turn, such as `'title'`. Such a request takes no ordinary step. */
  sideRequest?: (request: LlmRequest) => string | undefined
  /** The answers to side requests that the script does not cover, by kind. */
  sideReplies?: Record<string, string>
  /** Finds a request's session. By default it reads a header of the form `x-<product>-session-id`. */
  sessionOf?: (request: LlmRequest) => string | undefined
  /** Picks out a host's boilerplate, which stays in `messages` but is left out of `text`. */
  ignoreMessage?: (message: LlmMessage) => boolean
  /** The same for boilerplate that shares a message with the user's words: every match is left out of `text`. */
  ignoreText?: RegExp
  /** When it aborts, pending waits for `gate.arrived` reject with its reason. */
  signal?: AbortSignal
  /** Called synchronously. */
  onEvent?: (event: MockLlmEvent) => void
}

/** What msw's `http.get()` and its siblings return. Spelled out, so that these types compile without msw. */
export interface MswHandler {
  readonly kind?: string
  run(args: never): unknown
}

/**
 * What `onEvent` gets. Each request has one `request` and one `response` event. A `failure` comes before the response
 * is written, and the `response` event before its last bytes.
 *
 * @example
 * const onEvent = (event: MockLlmEvent) => event.type === 'failure' && controller.abort(event.error)
 */
export type MockLlmEvent =
  | { type: 'request'; request: LlmRequest }
  | { type: 'response'; request: LlmRequest; outcome: LlmOutcome }
  | { type: 'failure'; error: Error }

export function validateOptions(options: MockLlmOptions): void {
  const place = 'startMockLlm(options)'
  if (Array.isArray(options)) refuse(place, 'an object', 'an array', 'Write startMockLlm({ script: [...] }).')
  checkFields(options, RULES, place)
}

export const HANDLERS: Rule = [
  "an array of msw request handlers, such as [http.get('/user', resolver)]",
  (value) => Array.isArray(value) && value.every((item) => isRequestHandler(item)),
]

// msw 2 has no `kind`, and there a `resolver` tells a request handler from a WebSocket handler.
function isRequestHandler(item?: { kind?: unknown; run?: unknown; resolver?: unknown }): boolean {
  return typeof item?.run === 'function' && (item.kind ? item.kind === 'request' : typeof item.resolver === 'function')
}

export const RULES: Record<keyof MockLlmOptions, Rule> = {
  script: ['checked step by step later', () => true],
  handlers: HANDLERS,
  port: ['an integer from 0 to 65535', (value) => isIntegerFrom(value, 0, 65_535)],
  name: STRING,
  chunkSize: ['a positive integer', (value) => isIntegerFrom(value, 1)],
  allowUnscripted: aBoolean,
  allowUnusedSteps: aBoolean,
  allowInvalidTools: aBoolean,
  strict: aBoolean,
  sideRequest: aFunction,
  sideReplies: ['an object of strings', (value) => isRecord(value) && Object.values(value).every(STRING[1])],
  sessionOf: aFunction,
  ignoreMessage: aFunction,
  ignoreText: ['a RegExp with the g flag', (value) => value instanceof RegExp && value.global],
  signal: ['an AbortSignal', (value) => isRecord(value) && typeof value.aborted === 'boolean'],
  onEvent: aFunction,
}
