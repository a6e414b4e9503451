import { findUnpairedTool } from '../../conversation/tool-pairs.ts'
import type { ProviderError, Target, WireFormat } from '../format.ts'
import { answerModelRoute, CREATED, OVERFLOW, wordError } from '../replies.ts'
import { parse } from './parse.ts'
import { renderBody, renderStream } from './render.ts'

/** OpenAI Chat Completions, with DeepSeek's `reasoning_content`. */
export const openAiChat: WireFormat = {
  name: 'openai-chat',
  endpoint: '/chat/completions',
  toolCallIdPrefix: 'call_',
  toolRules: {
    name: /^[\w-]{1,64}$/,
    nameInWords: 'at most 64 of a-z, A-Z, 0-9, _ and -',
    forbidsCalls: ({ params }) => params.tool_choice === 'none',
  },
  accepts: ({ method, pathname }) => method === 'POST' && pathname.endsWith('/chat/completions'),
  parse,
  findFlaw: findUnpairedTool,
  renderStream,
  renderBody,
  loadLive: async () => (await import('./live.ts')).live,
  renderError: (error) => renderOpenAiError(error, 'messages', TOO_LONG),
  answerSideRoute: answerModels,
}

const TOO_LONG =
  "This model's maximum context length is 128000 tokens. However, your messages resulted in 131072 tokens. Please reduce the length of the messages."
const ERROR_CODES: Record<number, string> = { 401: 'invalid_api_key', 429: 'rate_limit_exceeded' }

/** `field` holds the conversation, and `tooLong` is the message for one that overflows. */
export function renderOpenAiError(error: ProviderError, field: string, tooLong: string): unknown {
  const { status, code = ERROR_CODES[status] ?? null } = error
  const type = status >= 500 ? 'server_error' : status === 429 ? 'rate_limit_error' : 'invalid_request_error'
  return { error: { message: wordError(error, tooLong), type, param: code === OVERFLOW ? field : null, code } }
}

function answerModels(target: Target): unknown {
  const describe = (id: string): object => ({ id, object: 'model', created: CREATED, owned_by: 'agent-troupe' })
  return answerModelRoute(target, describe, (model) => ({ object: 'list', data: [model] }))
}
