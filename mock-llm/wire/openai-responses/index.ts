import type { LlmMessage, LlmRequest, LlmTool } from '../../conversation/request.ts'
import { findMissingTool } from '../../conversation/tool-pairs.ts'
import type { WireFormat } from '../format.ts'
import { demandsOf } from '../openai-chat/demands.ts'
import { openAiError } from '../openai-chat/errors.ts'
import { isPostTo } from '../replies.ts'
import { countTokens } from '../tokens.ts'
import { checkOpenAiSchema } from '../tool-schemas.ts'
import { answerConversationRoute } from './conversations.ts'
import { parse } from './parse.ts'
import { renderBody } from './render.ts'
import { answerStoredRoute } from './stored.ts'
import { renderStream } from './stream.ts'

/** OpenAI Responses. */
export const openAiResponses: WireFormat = {
  name: 'openai-responses',
  endpoint: '/responses',
  provider: 'openai',
  toolCallIdPrefix: 'call_',
  toolRules: {
    name: /^[\w-]{1,128}$/,
    nameInWords: 'at most 128 of a-z, A-Z, 0-9, _ and -',
    checkSchema: checkOpenAiSchema,
    forbidsCalls: ({ params }) => params.tool_choice === 'none',
    mayOffer,
  },
  accepts: (target) => isPostTo(target, '/responses') || isPostTo(target, '/responses/compact'),
  extraRoutes: /\/responses\/(compact$|resp_)|\/conversations($|\/conv_[\w-]+($|\/items))/,
  parse,
  findFlaw: (messages) => findUnknownId(messages) ?? findMissingTool(messages),
  demandsOf,
  renderStream,
  renderBody,
  loadLive: async () => (await import('./live.ts')).live,
  renderError: (error) => ({ error: openAiError(error, 'input') }),
  answerSideRoute: (target, body, store) =>
    isPostTo(target, '/responses/input_tokens')
      ? { object: 'response.input_tokens', input_tokens: countTokens(body, 'openai') }
      : (answerStoredRoute(target, store) ?? answerConversationRoute(target, body, store)),
}

function mayOffer(name: string, { tools, params }: LlmRequest): boolean {
  // A stored prompt brings tools of its own, and a free-form tool that runs code declares the tools that code can call.
  const declares = ({ parameters, description }: LlmTool): boolean =>
    parameters === undefined && description.includes(` ${name}(`)
  return Boolean(params.prompt) || tools.some((tool) => tool.name === 'tool_search' || declares(tool))
}

function findUnknownId(messages: readonly LlmMessage[]): string | undefined {
  for (const message of messages) {
    if (message.role === 'assistant' && message.unknownId !== undefined) {
      return `'${message.unknownId}' was not found. A request can refer only to a response, an item or a conversation that this mock made and still has, and not if store was false.`
    }
  }
  return undefined
}
