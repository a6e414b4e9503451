import { findRepeatedCallId, findUnpairedTool } from '../../conversation/tool-pairs.ts'
import { isRecord } from '../../values.ts'
import type { ProviderError, Target, WireFormat } from '../format.ts'
import { answerModelRoute, CREATED, countTokens, isPostTo, wordError } from '../replies.ts'
import { parse } from './parse.ts'
import { renderBody, renderStream } from './render.ts'

/** Anthropic Messages. */
export const anthropic: WireFormat = {
  name: 'anthropic-messages',
  endpoint: '/messages',
  toolCallIdPrefix: 'toolu_',
  toolRules: {
    name: /^[\w-]{1,128}$/,
    nameInWords: 'at most 128 of a-z, A-Z, 0-9, _ and -',
    needsUniqueNames: true,
    forbidsCalls: ({ params }) => isRecord(params.tool_choice) && params.tool_choice.type === 'none',
    // A toolset does not list its members. A client with a tool search of its own names deferred tools only in text.
    mayOffer: (name, { tools, system, messages }) =>
      tools.some((tool) => tool.parameters === undefined && tool.name.includes('toolset')) ||
      (tools.some((tool) => /tool_?search/i.test(tool.name)) &&
        [system, ...messages.map(({ role, text }) => (role === 'assistant' ? '' : text))].some((text) =>
          text.split(/[^\w-]+/).includes(name),
        )),
  },
  accepts: (target) => isPostTo(target, '/messages'),
  recognises: ({ headers }) => headers['anthropic-version'] !== undefined,
  parse,
  findFlaw: (messages) => findRepeatedCallId(messages) ?? findUnpairedTool(messages),
  renderStream,
  renderBody,
  api: { version: 'v1', keyHeader: 'x-api-key', headers: { 'anthropic-version': '2023-06-01' } },
  loadLive: async () => (await import('./live.ts')).live,
  renderError,
  answerSideRoute,
}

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

function renderError(error: ProviderError): unknown {
  const type = ERROR_TYPES[error.status] ?? (error.status >= 500 ? 'api_error' : 'invalid_request_error')
  const message = wordError(error, 'prompt is too long: 204800 tokens > 200000 maximum')
  return { type: 'error', error: { type, message }, request_id: null }
}

function answerSideRoute(target: Target, body: string): unknown {
  if (isPostTo(target, '/messages/count_tokens')) return { input_tokens: countTokens(body) }
  return answerModelRoute(
    target,
    (id) => ({ type: 'model', id, display_name: id, created_at: new Date(CREATED * 1000).toISOString() }),
    (model) => ({ data: [model], has_more: false, first_id: 'mock', last_id: 'mock' }),
  )
}
