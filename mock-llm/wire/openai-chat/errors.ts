import type { ProviderError } from '../format.ts'
import { OVERFLOW, wordError } from '../replies.ts'

const TOO_LONG = {
  messages:
    "This model's maximum context length is 128000 tokens. However, your messages resulted in 131072 tokens. Please reduce the length of the messages.",
  input: 'Your input exceeds the context window of this model. Please adjust your input and try again.',
}
const ERROR_CODES: Record<number, string> = { 401: 'invalid_api_key', 429: 'rate_limit_exceeded' }

interface OpenAiError {
  readonly message: string
  readonly type: string
  readonly param: string | null
  readonly code: string | null
}

/** `field` is the one that holds the conversation in the request's format. */
export function openAiError(error: ProviderError, field: keyof typeof TOO_LONG): OpenAiError {
  const { status, code = ERROR_CODES[status] ?? null } = error
  const type = status >= 500 ? 'server_error' : status === 429 ? 'rate_limit_error' : 'invalid_request_error'
  return { message: wordError(error, TOO_LONG[field]), type, param: code === OVERFLOW ? field : null, code }
}
