import type { LlmRequest, ScriptedUsage } from '../conversation/request.ts'

/**
 * The answers that a mock gives, in order. It holds no state, so any number of mocks can use it.
 *
 * @example
 * const script: Script = [toolCall('read', { path: 'a.txt' }), text('done')]
 */
export type Script = readonly Step[]

/**
 * One entry of a script: what a step builder returns, or a function from the request to that.
 *
 * @example
 * const echo: Step = (request) => text(request.text)
 */
export type Step = Answer | WhenStep | RepeatStep

/** A step that answers one request. */
export type Answer = ReplyPart | ReplyStep | FaultStep | StepFunction

export type StepFunction = (request: LlmRequest) => Answer | Promise<Answer>

export type ReplyPart = Content | Gate | HttpErrorStep | DisconnectStep | StallStep

export type Content = TextStep | ReasoningStep | ToolCallStep | RefusalStep

export interface ContentOptions {
  /** For the whole reply, so only one of its parts may have it. */
  readonly usage?: ScriptedUsage
}

export interface TextOptions extends ContentOptions {
  /** The test means to answer otherwise than the request demands, such as with prose where it asks for JSON. */
  readonly allowMismatch?: boolean
}

export interface TextStep {
  readonly type: 'text'
  readonly text: string
  readonly options?: TextOptions
}

export interface ReasoningStep {
  readonly type: 'reasoning'
  readonly text: string
  readonly options?: ContentOptions
}

export interface RefusalStep {
  readonly type: 'refusal'
  readonly text: string
  readonly options?: ContentOptions
}

export interface ToolCallOptions extends ContentOptions {
  /** The test means to call a tool that the request may not offer, as a model that makes one up does. */
  readonly allowUnoffered?: boolean
}

export interface ToolCallStep {
  readonly type: 'toolCall'
  readonly name: string
  /** If the script gave a string, this is empty and `raw` has it. */
  readonly args: object
  /** The arguments as the model wrote them, which need not be JSON. */
  readonly raw?: string
  readonly options?: ToolCallOptions
}

export interface ReplyStep {
  readonly type: 'reply'
  readonly parts: readonly ReplyPart[]
}

export interface HttpErrorOptions {
  /** The message in the provider's error body. */
  readonly message?: string
  /** The provider's error code, such as `'insufficient_quota'`. */
  readonly code?: string
  /** Seconds, sent as `Retry-After`. */
  readonly retryAfter?: number
}

export interface HttpErrorStep {
  readonly type: 'httpError'
  readonly status: number
  readonly options: HttpErrorOptions
}

export interface DisconnectOptions {
  /** Send the headers and this many chunks of filler text first. */
  readonly afterChunks?: number
  /** Break a stream that has begun with a TCP reset, and not with a FIN. */
  readonly reset?: boolean
}

export interface DisconnectStep {
  readonly type: 'disconnect'
  readonly options: DisconnectOptions
}

export interface StallStep {
  readonly type: 'stall'
}

export type FaultStep = SimpleFaultStep | RefusedStep | WrapperStep | MixStep

/** A fault that changes the response of the step inside it. */
export type WrapperStep = CutShortStep | ContentTypeStep | SlowStep

export interface SimpleFaultStep {
  readonly type: 'fault.contextOverflow' | 'fault.malformedJson' | 'fault.empty'
}

export interface RefusedOptions {
  /** How long the port refuses connections. 250 by default. */
  readonly ms?: number
}

export interface RefusedStep {
  readonly type: 'fault.refused'
  readonly options: RefusedOptions
}

export interface CutShortStep {
  readonly type: 'fault.unterminated' | 'fault.length'
  readonly step?: Answer
}

export interface ContentTypeStep {
  readonly type: 'fault.contentType'
  readonly contentType: string
  readonly step?: Answer
}

export interface SlowOptions {
  /** The silence before the first content. */
  readonly firstTokenMs?: number
  /** A token is four characters. */
  readonly tokensPerSecond?: number
}

export interface SlowStep {
  readonly type: 'fault.slow'
  readonly options: SlowOptions
  readonly step: Answer
}

export interface MixOptions {
  readonly seed: number
}

export interface MixStep {
  readonly type: 'fault.mix'
  readonly options: MixOptions
  readonly choices: readonly (readonly [weight: number, step: Answer])[]
}

/**
 * Holds a reply until the test lets it go.
 *
 * @example
 * const busy: Gate = gate(text('done'))
 */
export interface Gate {
  readonly type: 'gate'
  readonly step?: Answer
  /** The first request that reaches the gate. Rejects if the mock is closed or its `signal` aborts before that. */
  readonly arrived: Promise<LlmRequest>
  /** Lets held requests go on, and later ones pass. */
  release(): void
}

export type TextPattern = string | RegExp | ((value: string) => boolean)

/** Every field that is given must match. */
export interface MatchFields {
  /** The newest turn's user text. A string may be a part of it. */
  readonly text?: TextPattern
  /** The text of any tool result in the newest turn. A string may be a part of it. */
  readonly toolResult?: TextPattern
  /** The system prompt. A string may be a part of it. */
  readonly system?: TextPattern
  readonly model?: TextPattern
  readonly session?: TextPattern
  readonly headers?: Readonly<Record<string, TextPattern>>
  /** The kind of side request. Without this field, side requests never match. */
  readonly side?: TextPattern
}

export type Match = string | RegExp | MatchFields | ((request: LlmRequest) => boolean)

export interface WhenStep {
  readonly type: 'when'
  readonly match: Match
  readonly steps: Script
}

export interface RepeatOptions {
  /** How many requests it answers. There is no limit by default. */
  readonly times?: number
  /** Never count it as unused. */
  readonly optional?: boolean
}

export interface RepeatStep {
  readonly type: 'repeat'
  readonly step: Answer
  readonly options: RepeatOptions
}
