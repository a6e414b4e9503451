import type { ProviderError } from '../format.ts'
import { wordError } from '../replies.ts'

const STATUSES: Record<number, string> = {
  401: 'UNAUTHENTICATED',
  403: 'PERMISSION_DENIED',
  404: 'NOT_FOUND',
  409: 'ABORTED',
  429: 'RESOURCE_EXHAUSTED',
  499: 'CANCELLED',
  501: 'UNIMPLEMENTED',
  503: 'UNAVAILABLE',
  504: 'DEADLINE_EXCEEDED',
}
const TOO_LONG = 'The input token count (1050000) exceeds the maximum number of tokens allowed (1048576).'

export function renderError(error: ProviderError): object {
  const status = STATUSES[error.status] ?? (error.status >= 500 ? 'INTERNAL' : 'INVALID_ARGUMENT')
  return { error: { code: error.status, message: wordError(error, TOO_LONG), status } }
}
