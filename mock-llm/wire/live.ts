import type { LlmRequest, LlmUsage } from '../conversation/request.ts'

// biome-ignore lint/suspicious/noExplicitAny: a client's or a provider's JSON, which is read as far as it has the expected shape.
export type Json = any

/** What a reply has said so far. */
export interface ReplySoFar {
  text: string
  reasoning: string
  /** By their place in the reply. `args` is JSON text, unless the tool is free-form. */
  calls: Map<unknown, { id: string; name: string; args: string; isFreeform?: boolean }>
  /** The explanation, if the model refused. It may be empty. */
  refusal?: string
  model?: string
  /** Set only from the provider's final count. */
  usage?: LlmUsage
  /** US dollars, if the final count says what it cost, as OpenRouter's does. */
  cost?: number
  /** Counts that later events complete. */
  counts?: Json
  /** Another model took over in mid-reply, so the cost cannot be worked out from one count and one price. */
  hasChangedModel?: boolean
  /** The reply said that it is complete. */
  isWhole?: boolean
  /** The provider reported an error inside a response that began well. */
  hasError?: boolean
}

/** What live mode has to know of a wire format. */
export interface LiveFormat {
  /** What follows the base URL. */
  path(model: string, request: LlmRequest): string
  /** Its word for the greatest effort. */
  extreme: string
  /** Where this format has the fields of Chat Completions that it names otherwise. A path has dots. */
  aliases?: Readonly<Record<string, string>>
  /** The format's own headers that change the meaning of a request, and so go on to the provider. */
  headers?: readonly string[]
  /** The same for the fields of the query. */
  query?: readonly string[]
  /** The body for the provider, from the host's. */
  rewrite(body: Json, model: string, effort?: string): Json
  /** Takes one event of a stream, or a whole body. */
  read(data: Json, reply: ReplySoFar): void
}

/** Gives nothing unless both token counts are whole numbers, so that a missing one is never taken for 0. */
export function usageOf(input: unknown, output: unknown, cache: Partial<LlmUsage> = {}): LlmUsage | undefined {
  if (!isCount(input) || !isCount(output)) return undefined
  return {
    input,
    output,
    ...Object.fromEntries(Object.entries(cache).filter(([, count]) => isCount(count) && count > 0)),
  }
}

/** With the user's own key for the model's maker, OpenRouter's `cost` is only its fee. */
export function costIn(usage: Json): number | undefined {
  const cost = usage?.is_byok ? usage.cost + usage.cost_details?.upstream_inference_cost : usage?.cost
  return Number.isFinite(cost) && cost >= 0 ? cost : undefined
}

function isCount(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) >= 0
}
