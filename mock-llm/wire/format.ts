import type { LlmMessage, LlmRequest, LlmToolCall } from '../conversation/request.ts'
import type { LiveFormat } from './live.ts'

/** One provider's protocol. It only translates: it knows nothing of scripts or sockets. */
export interface WireFormat {
  /** Becomes `request.format`. */
  readonly name: string
  /** The end of the path that it serves, for messages. */
  readonly endpoint: string
  readonly toolCallIdPrefix: string
  readonly toolRules: ToolRules
  /** Whether this asks for a completion. */
  accepts(target: Target): boolean
  /** Whether this comes from one of the provider's clients. It decides on routes that providers share. */
  recognises?(target: Target): boolean
  /** Throws a `MalformedRequest` where the provider would answer 400. */
  parse(body: unknown, target: Target): ParsedRequest
  /** Why the provider would refuse this conversation, if it would. */
  findFlaw(messages: readonly LlmMessage[]): string | undefined
  renderStream(reply: Reply, request: LlmRequest): Frames
  /** The JSON body of a reply that is not streamed. */
  renderBody(reply: Reply, request: LlmRequest): unknown
  /** The JSON body of an error. */
  renderError(error: ProviderError): unknown
  /** The JSON body for a route that takes no step, such as a model list, if this is one. */
  answerSideRoute(target: Target, body: string): unknown
  /** How a client reaches the real API. Without these, the base URL is used as it is and the key is a bearer token. */
  readonly api?: { version: string; keyHeader: string; headers?: Readonly<Record<string, string>> }
  /** Loaded on demand, so that a scripted mock starts without it. */
  loadLive(): Promise<LiveFormat>
}

/** What a provider demands of the tools in a request, and which of them its model can call. */
export interface ToolRules {
  readonly name: RegExp
  /** The rule for names, in words. */
  readonly nameInWords: string
  readonly needsUniqueNames?: boolean
  /** Whether the request tells the model to call no tool. */
  forbidsCalls(request: LlmRequest): boolean
  /** Whether the request gives the model this tool in some other way than by listing it, or may do so. */
  mayOffer?(name: string, request: LlmRequest): boolean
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
  /** Completes a conversation that refers to what the provider stored of the mock's earlier requests. */
  recall?(earlier: readonly LlmRequest[]): Pick<LlmRequest, 'system' | 'messages' | 'tools'>
}

export interface Reply {
  readonly parts: readonly Part[]
  readonly finish: 'stop' | 'toolCalls' | 'length'
  readonly usage: { readonly input: number; readonly output: number }
}

export type Part =
  | { readonly type: 'text' | 'reasoning'; readonly text: string; readonly chunks: readonly string[] }
  | {
      readonly type: 'toolCall'
      readonly call: LlmToolCall
      /** The arguments as JSON. */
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
