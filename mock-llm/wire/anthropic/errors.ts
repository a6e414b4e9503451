import type { ProviderError } from '../format.ts'
import { wordError } from '../replies.ts'

const ERROR_TYPES: Record<number, string> = {
  401: 'authentication_error',
  402: 'billing_error',
  403: 'permission_error',
  404: 'not_found_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  504: 'timeout_error',
  529: 'overloaded_error',
}

export function renderError(error: ProviderError): object {
  const type = ERROR_TYPES[error.status] ?? (error.status >= 500 ? 'api_error' : 'invalid_request_error')
  const message = wordError(error, 'prompt is too long: 204800 tokens > 200000 maximum')
  return { type: 'error', error: { type, message }, request_id: null }
}
