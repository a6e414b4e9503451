export interface LlmToolCall {
  /** `''` for a `function_call` of Chat Completions, which has no id. */
  readonly id: string
  readonly name: string
  /** The parsed arguments, or the string as sent if it is not JSON or the tool is free-form. */
  readonly args: unknown
}

export interface LlmToolResult {
  readonly role: 'tool'
  readonly text: string
  /** `''` if the client sent none, as some formats allow. */
  readonly callId: string
  /** The name in the call that this answers, or `''` if there is no such call. */
  readonly name: string
  /** Set if the client marked the result as a failure, which only some formats can. */
  readonly isError?: true
  /** Content that is not text, as the client sent it. */
  readonly attachments?: readonly unknown[]
}

export interface LlmTool {
  readonly name: string
  readonly description: string
  /** The JSON Schema of the arguments. */
  readonly parameters: unknown
  /** The Responses namespace that holds it. `name` is then `<namespace>__<tool>`. */
  readonly namespace?: string
  /** It takes text and not JSON: one of OpenAI's `custom` tools. */
  readonly freeform?: true
  /** Its schema came in Gemini's `parameters`, which is a subset of OpenAPI. */
  readonly openApi?: true
}

/**
 * One message that the model was shown, the same in every wire format.
 *
 * @example
 * const prompts = request.messages.filter((message) => message.role === 'user').map((message) => message.text)
 */
export type LlmMessage =
  | {
      readonly role: 'user' | 'system'
      readonly text: string
      /** Content that is not text, as the client sent it. */
      readonly attachments?: readonly unknown[]
    }
  | {
      readonly role: 'assistant'
      readonly text: string
      readonly reasoning?: string
      readonly toolCalls?: readonly LlmToolCall[]
      /** Other content, such as the calls of a provider's own tools, as the client sent it. */
      readonly attachments?: readonly unknown[]
      /** Set if this stands for a stored response or item that the mock does not have. */
      readonly unknownId?: string
    }
  | LlmToolResult

/**
 * One model request, the same in every wire format.
 *
 * @example
 * expect(llm.requests[0]).toMatchObject({ text: 'Greet the worker', outcome: { status: 'replied' } })
 */
export interface LlmRequest {
  /** Its position in `requests`. */
  readonly index: number
  /** The wire format, such as `'openai-chat'`. */
  readonly format: string
  /** The path and query, with keys masked. */
  readonly path: string
  readonly model: string
  readonly stream: boolean
  /** The system messages that open the conversation. Later ones are in `messages`. */
  readonly system: string
  /** Built on each read from storage that all requests share, so a copy of every request's list is large. */
  readonly messages: readonly LlmMessage[]
  readonly tools: readonly LlmTool[]
  /** The other fields of the body under their wire names, such as `max_tokens`. */
  readonly params: Readonly<Record<string, unknown>>
  /** Names are in lower case and keys are masked. */
  readonly headers: Record<string, string>
  /** The user text since the last assistant message, or `''`. It leaves out the prompt of a turn that failed. */
  readonly text: string
  /** The tool results since the last assistant message, without those of a turn that failed. */
  readonly toolResults: readonly LlmToolResult[]
  session?: string
  /** The kind of side request, such as `'title'`. */
  side?: string
  /** Set once the request has ended. */
  outcome?: LlmOutcome
}

/**
 * How a request ended.
 *
 * @example
 * expect(llm.requests.map((request) => request.outcome?.status)).toEqual(['error', 'replied'])
 */
export interface LlmOutcome {
  /**
   * - `replied`, `error`, `disconnected`: as scripted
   * - `aborted`: the client hung up first
   * - `closed`: the mock was closed first
   * - `unscripted`: no step was left for it
   * - `rejected`: a real provider would refuse the conversation
   * - `failed`: a function in the script or the options threw, or under `strict` the script called an unoffered tool
   */
  readonly status: 'replied' | 'error' | 'disconnected' | 'aborted' | 'closed' | 'unscripted' | 'rejected' | 'failed'
  /** The step that it took, such as `script[1] text('sent')`. */
  readonly step?: string
  /** The members of `fault` that shaped it, outermost first, such as `['slow', 'length']`. A mix shows as its draw. */
  readonly faults?: readonly string[]
  /** Absent if no headers were sent. */
  readonly httpStatus?: number
  /** The text that was sent, which is only a part if the reply was cut short. */
  readonly text?: string
  readonly reasoning?: string
  readonly toolCalls?: readonly LlmToolCall[]
  /** The explanation, if the model refused. */
  readonly refusal?: string
  /** The token counts that the step set. */
  readonly usage?: ScriptedUsage
  /** Only if the request was meant for a real provider. A scripted or replayed reply has none, nor has a title. */
  readonly live?: LiveOutcome
}

/** The tokens that a reply reports. A count that is left out is estimated. */
export interface ScriptedUsage {
  /** Includes `cacheRead` and `cacheWrite`. */
  readonly input?: number
  readonly output?: number
  readonly cacheRead?: number
  readonly cacheWrite?: number
}

export interface LiveOutcome {
  /** Whether the provider answered, be it with an error. */
  readonly reached: boolean
  /** The model that the provider says answered. */
  readonly model?: string
  /** Absent if the provider gave no final count, as in a reply that was interrupted. */
  readonly usage?: LlmUsage
  /** In US dollars. Absent if it is unknown. */
  readonly cost?: number
}

/** Tokens. `input` includes those read from and written to the cache, and `output` includes reasoning. */
export interface LlmUsage {
  readonly input: number
  readonly output: number
  readonly cacheRead?: number
  readonly cacheWrite?: number
  /** The part of `cacheWrite` that is kept for an hour, which costs more. */
  readonly cacheWriteHour?: number
}
