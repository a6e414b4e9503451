import { findUnpairedTool } from '../../conversation/tool-pairs.ts'
import { isDeferredTool } from '../deferred-tools.ts'
import type { Target, WireFormat } from '../format.ts'
import { answerModelRoute, CREATED, isPostTo } from '../replies.ts'
import { checkOpenAiSchema } from '../tool-schemas.ts'
import { demandsOf } from './demands.ts'
import { answerEmbeddings } from './embeddings.ts'
import { openAiError } from './errors.ts'
import { parse } from './parse.ts'
import { renderBody, renderStream } from './render.ts'

/** OpenAI Chat Completions, with DeepSeek's `reasoning_content`. */
export const openAiChat: WireFormat = {
  name: 'openai-chat',
  endpoint: '/chat/completions',
  provider: 'openai',
  toolCallIdPrefix: 'call_',
  toolRules: {
    name: /^[\w-]{1,64}$/,
    nameInWords: 'at most 64 of a-z, A-Z, 0-9, _ and -',
    checkSchema: checkOpenAiSchema,
    forbidsCalls: ({ params }) => (params.tool_choice ?? params.function_call) === 'none',
    mayOffer: isDeferredTool,
  },
  accepts: ({ method, pathname }) => method === 'POST' && pathname.endsWith('/chat/completions'),
  extraRoutes: /\/embeddings$/,
  parse,
  findFlaw: findUnpairedTool,
  demandsOf,
  renderStream,
  renderBody,
  loadLive: async () => (await import('./live.ts')).live,
  renderError: (error) => ({ error: openAiError(error, 'messages') }),
  answerSideRoute: (target, body) => (isPostTo(target, '/embeddings') ? answerEmbeddings(body) : answerModels(target)),
}

function answerModels(target: Target): unknown {
  const describe = (id: string): object => ({ id, object: 'model', created: CREATED, owned_by: 'agent-troupe' })
  return answerModelRoute(target, describe, (model) => ({ object: 'list', data: [model] }))
}
