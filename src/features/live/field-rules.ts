// For a host that was not set up for the live model, and so sends fields that are meant for another one.
import type { Json } from '../../../mock-llm/internal.ts'
import type { FormatName, ProviderName } from '../../core/live-options.ts'
import { needsResponsesToReason, needsThoughtSignatures, thinksAdaptivelyOnly } from './model-families.ts'

/** Gives the fields to change in a body. `undefined` removes one. */
type FieldRule = (body: Json, model: string) => object

// Every current Claude and Gemini model can write this much.
const MAX_OUTPUT = 64_000
// Google documents this value for a call whose signature is not known.
const NO_SIGNATURE = { google: { thought_signature: 'skip_thought_signature_validator' } }
const NO_SAMPLING = { temperature: undefined, top_p: undefined, top_k: undefined }

const RULES: { [Provider in ProviderName]?: Partial<Record<FormatName, FieldRule>> } = {
  openai: {
    'openai-chat': ({ tools }, model) => ({
      thinking: undefined,
      max_tokens: undefined,
      ...(tools?.length > 0 && needsResponsesToReason(model) && { reasoning_effort: 'none' }),
    }),
  },
  anthropic: {
    'openai-chat': ({ thinking, max_tokens }, model) => ({
      max_tokens: withinLimit(max_tokens),
      thinking: thinking?.budget_tokens && !thinksAdaptivelyOnly(model) ? thinking : undefined,
      ...(thinksAdaptivelyOnly(model) && NO_SAMPLING),
    }),
    'anthropic-messages': ({ thinking }, model) =>
      thinksAdaptivelyOnly(model)
        ? {
            ...NO_SAMPLING,
            thinking: thinking?.type === 'enabled' ? { type: 'adaptive', display: thinking.display } : thinking,
          }
        : {},
  },
  google: {
    'openai-chat': ({ messages, max_tokens }, model) => ({
      thinking: undefined,
      store: undefined,
      max_tokens: withinLimit(max_tokens),
      messages: needsThoughtSignatures(model) ? messages.map(withSignature) : messages,
    }),
  },
}

/** The body without what this provider is known to refuse for this model. */
export function applyFieldRules(
  body: Json,
  provider: ProviderName | undefined,
  format: FormatName,
  model: string,
): Json {
  return { ...body, ...(provider && RULES[provider]?.[format]?.(body, model)) }
}

function withinLimit(tokens: number | undefined): number | undefined {
  return tokens && Math.min(tokens, MAX_OUTPUT)
}

/** Of parallel calls, only the first has a signature. */
function withSignature(message: Json): Json {
  const [first, ...rest] = message.tool_calls ?? []
  return first ? { ...message, tool_calls: [{ extra_content: NO_SIGNATURE, ...first }, ...rest] } : message
}
