import type { LlmMessage, LlmRequest, LlmTool, LlmToolCall, LlmUsage, ScriptedUsage } from '../conversation/request.ts'
import type { LiveFormat } from './live.ts'
import type { MediaProvider } from './media-tokens.ts'
import type { Store } from './store.ts'

/** One provider's protocol. It only translates: it knows nothing of scripts or sockets. */
export interface WireFormat {
  /** Becomes `request.format`. */
  readonly name: string
  /** The end of the path that it serves, for messages. */
  readonly endpoint: string
  /** Whose rates apply to pictures, audio and files. */
  readonly provider: MediaProvider
  readonly toolCallIdPrefix: string
  readonly toolRules: ToolRules
  /** Whether this asks for a completion. */
  accepts(target: Target): boolean
  /** Whether this comes from one of the provider's clients. It decides on routes that providers share. */
  recognises?(target: Target): boolean
  /** Matches the paths of the provider's further services, such as embeddings. A user's own msw handlers may answer those. */
  readonly extraRoutes?: RegExp
  /** Throws a `MalformedRequest` where the provider would answer 400. */
  parse(body: unknown, target: Target, store: Store): ParsedRequest
  /** Why the provider would refuse this conversation, if it would. */
  findFlaw(messages: readonly LlmMessage[]): string | undefined
  demandsOf(request: LlmRequest): Demands
  renderStream(reply: Reply, context: RenderContext): Frames
  /** The JSON body of a reply that is not streamed. */
  renderBody(reply: Reply, context: RenderContext): unknown
  /** The JSON body of an error. */
  renderError(error: ProviderError): unknown
  /** The JSON body for a route that takes no step, such as a model list, if this is one. */
  answerSideRoute(target: Target, body: string, store: Store): unknown
  /** How a client reaches the real API. Without these, the base URL is used as it is and the key is a bearer token. */
  readonly api?: {
    version: string
    keyHeader: string
    headers?: Readonly<Record<string, string>>
    /** The query that asks for the whole model list, where the default is its first page. */
    allModels?: string
  }
  /** Loaded on demand, so that a scripted mock starts without it. */
  loadLive(): Promise<LiveFormat>
}

/** What a provider demands of the tools in a request, and which of them its model can call. */
export interface ToolRules {
  readonly name: RegExp
  /** The rule for names, in words. */
  readonly nameInWords: string
  readonly needsUniqueNames?: boolean
  /** Why the provider would refuse this schema of an object, if it would. */
  checkSchema(schema: Readonly<Record<string, unknown>>, tool: LlmTool): string | undefined
  /** Whether the request tells the model to call no tool. */
  forbidsCalls(request: LlmRequest): boolean
  /** Whether the request gives the model this tool in some other way than by listing it, or may do so. */
  mayOffer?(name: string, request: LlmRequest): boolean
}

/** What a request's fields say that the reply has to be. */
export interface Demands {
  /** It has a tool call. */
  readonly call?: boolean
  /** It has no more than one. */
  readonly oneCall?: boolean
  /** It calls no tools but these. */
  readonly names?: readonly unknown[]
  readonly json?: boolean
  readonly stops?: readonly unknown[]
  /** What it holds besides text, such as `'audio'`. */
  readonly media?: string
}

export interface Target {
  readonly method: string
  /** Without the query or a trailing slash. */
  readonly pathname: string
  readonly query: string
  readonly headers: Readonly<Record<string, string | string[] | undefined>>
}

export interface ParsedRequest
  extends Pick<LlmRequest, 'model' | 'stream' | 'system' | 'messages' | 'tools' | 'params'> {
  /** The kind of side request, if the format itself says so. */
  readonly side?: string
  /** What the provider would refuse, though the mock can answer it. Each is a warning, and under `strict` a 400. */
  readonly objections?: readonly string[]
  /** Some of the conversation came from the store, and not from the body. */
  readonly isRecalled?: boolean
  /** The items of the body as they were sent, for a format that stores them. */
  readonly items?: readonly Readonly<Record<string, unknown>>[]
  /** It offers `functions` in place of `tools`, so a reply has one call at most, without an id. */
  readonly hasLegacyFunctions?: boolean
}

export interface RenderContext {
  readonly request: LlmRequest
  readonly parsed: ParsedRequest
  readonly store: Store
}

export interface Reply {
  /** Follows the provider's prefix. It differs between requests and between mocks. */
  readonly id: string
  readonly parts: readonly Part[]
  readonly finish: 'stop' | 'toolCalls' | 'length' | 'refusal'
  readonly usage: LlmUsage
  /** The counts in `usage` that the step set. */
  readonly scriptedUsage?: ScriptedUsage
  /** A stream ends with this in place of its usual closing frames. */
  readonly error?: ProviderError
}

export type Part = TextPart | CallPart

export interface TextPart {
  readonly type: 'text' | 'reasoning' | 'refusal'
  readonly text: string
  readonly chunks: readonly string[]
}

export interface CallPart {
  readonly type: 'toolCall'
  readonly call: LlmToolCall
  readonly isFreeform: boolean
  /** The arguments as they are sent. */
  readonly text: string
  readonly chunks: readonly string[]
}

/** A stream, cut where a script can hold or break it. Each string is one whole frame. */
export interface Frames {
  readonly contentType: string
  readonly opening: readonly string[]
  /** One list for each part of the reply. */
  readonly parts: readonly (readonly string[])[]
  readonly closing: readonly string[]
}

export interface ProviderError {
  readonly status: number
  /** If it is empty or absent, the format words the error. */
  readonly message?: string
  /** `context_length_exceeded` becomes the provider's own error for a prompt that is too long. */
  readonly code?: string
}
