import { isRecord } from '../../../src/base/values.ts'
import type { LlmRequest } from '../../conversation/request.ts'
import { findRepeatedCallId, findUnpairedTool } from '../../conversation/tool-pairs.ts'
import { isDeferredTool } from '../deferred-tools.ts'
import type { Demands, Target, WireFormat } from '../format.ts'
import type { Json } from '../live.ts'
import { answerModelRoute, CREATED, isPostTo } from '../replies.ts'
import { countTokens } from '../tokens.ts'
import { renderError } from './errors.ts'
import { parse } from './parse.ts'
import { renderBody, renderStream } from './render.ts'
import { checkSchema } from './tool-schema.ts'

/** Anthropic Messages. */
export const anthropic: WireFormat = {
  name: 'anthropic-messages',
  endpoint: '/messages',
  provider: 'anthropic',
  toolCallIdPrefix: 'toolu_',
  toolRules: {
    name: /^[\w-]{1,128}$/,
    nameInWords: 'at most 128 of a-z, A-Z, 0-9, _ and -',
    needsUniqueNames: true,
    checkSchema,
    forbidsCalls: ({ params }) => isRecord(params.tool_choice) && params.tool_choice.type === 'none',
    // A toolset does not list its members.
    mayOffer: (name, request) =>
      request.tools.some((tool) => tool.parameters === undefined && tool.name.includes('toolset')) ||
      isDeferredTool(name, request),
  },
  accepts: (target) => isPostTo(target, '/messages'),
  recognises: ({ headers }) => headers['anthropic-version'] !== undefined,
  parse,
  findFlaw: (messages) => findRepeatedCallId(messages) ?? findUnpairedTool(messages),
  demandsOf,
  renderStream,
  renderBody,
  api: {
    version: 'v1',
    keyHeader: 'x-api-key',
    headers: { 'anthropic-version': '2023-06-01' },
    allModels: '?limit=1000',
  },
  loadLive: async () => (await import('./live.ts')).live,
  renderError,
  answerSideRoute,
}

function demandsOf({ params }: LlmRequest): Demands {
  const { tool_choice: choice, output_config, output_format, stop_sequences }: Json = params
  return {
    call: choice?.type === 'any' || choice?.type === 'tool',
    oneCall: choice?.disable_parallel_tool_use === true,
    names: choice?.type === 'tool' ? [choice.name] : undefined,
    json: Boolean(output_config?.format ?? output_format),
    stops: [stop_sequences].flat(),
  }
}

function answerSideRoute(target: Target, body: string): unknown {
  if (isPostTo(target, '/messages/count_tokens')) return { input_tokens: countTokens(body, 'anthropic') }
  return answerModelRoute(
    target,
    (id) => ({ type: 'model', id, display_name: id, created_at: new Date(CREATED * 1000).toISOString() }),
    (model) => ({ data: [model], has_more: false, first_id: 'mock', last_id: 'mock' }),
  )
}
