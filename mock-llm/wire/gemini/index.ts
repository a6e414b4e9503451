import type { LlmMessage } from '../../conversation/request.ts'
import { findUnpairedTool } from '../../conversation/tool-pairs.ts'
import type { Target, WireFormat } from '../format.ts'
import { answerModelRoute, isPostTo } from '../replies.ts'
import { countTokens } from '../tokens.ts'
import { demandsOf } from './config.ts'
import { embedBatch, embedOne } from './embeddings.ts'
import { renderError } from './errors.ts'
import { parse } from './parse.ts'
import { renderBody, renderStream } from './render.ts'
import { checkSchema } from './tool-schema.ts'

/** Gemini's `generateContent` and `streamGenerateContent`. */
export const gemini: WireFormat = {
  name: 'gemini',
  endpoint: '/models/<model>:generateContent',
  provider: 'google',
  toolCallIdPrefix: 'call_',
  toolRules: {
    name: /^[a-zA-Z_][\w.:-]{0,127}$/,
    nameInWords: 'a letter or _ first, and at most 128 of a-z, A-Z, 0-9, _, ., : and -',
    needsUniqueNames: true,
    checkSchema,
    forbidsCalls: ({ params }) =>
      JSON.stringify(params.toolConfig ?? params.tool_config ?? {}).includes('"mode":"NONE"'),
    // Cached content brings tools of its own, and computer use does not list its functions.
    mayOffer: (_name, { tools, params }) =>
      Boolean(params.cachedContent ?? params.cached_content) || tools.some(({ name }) => /^computer_?use$/i.test(name)),
  },
  accepts: (target) => isPostTo(target, ':generateContent') || isPostTo(target, ':streamGenerateContent'),
  recognises: ({ headers, pathname, query }) =>
    headers['x-goog-api-key'] !== undefined || /(?:^|&)key=/.test(query) || pathname.includes('/v1beta/models'),
  extraRoutes: /:(embedContent|batchEmbedContents)$/,
  parse,
  findFlaw: (messages) => findOpeningCall(messages) ?? findUnpairedTool(messages),
  demandsOf,
  renderStream,
  renderBody,
  api: { version: 'v1beta', keyHeader: 'x-goog-api-key', allModels: '?pageSize=1000' },
  loadLive: async () => (await import('./live.ts')).live,
  renderError,
  answerSideRoute,
}

function findOpeningCall([first]: readonly LlmMessage[]): string | undefined {
  if (first?.role !== 'assistant' || !first.toolCalls) return undefined
  return 'messages[0] makes a tool call, but a call must follow a user message or a tool result.'
}

function answerSideRoute(target: Target, body: string): unknown {
  if (isPostTo(target, ':countTokens')) return { totalTokens: countTokens(body, 'google', target.pathname) }
  if (isPostTo(target, ':embedContent')) return { embedding: embedOne(JSON.parse(body), 'the body') }
  if (isPostTo(target, ':batchEmbedContents')) return { embeddings: embedBatch(JSON.parse(body)) }
  return answerModelRoute(target, describeModel, (model) => ({ models: [model] }))
}

function describeModel(id: string): object {
  return {
    name: `models/${id}`,
    displayName: id,
    inputTokenLimit: 1_048_576,
    outputTokenLimit: 65_536,
    supportedGenerationMethods: ['generateContent', 'countTokens'],
  }
}
