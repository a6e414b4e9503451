import type { LlmMessage, LlmRequest, LlmTool } from '../../conversation/request.ts'
import { findMissingTool } from '../../conversation/tool-pairs.ts'
import type { WireFormat } from '../format.ts'
import { renderOpenAiError } from '../openai-chat/index.ts'
import { countTokens, isPostTo } from '../replies.ts'
import { parse } from './parse.ts'
import { renderBody, renderStream } from './render.ts'

const TOO_LONG = 'Your input exceeds the context window of this model. Please adjust your input and try again.'

/** OpenAI Responses. */
export const openAiResponses: WireFormat = {
  name: 'openai-responses',
  endpoint: '/responses',
  toolCallIdPrefix: 'call_',
  toolRules: {
    name: /^[\w-]{1,128}$/,
    nameInWords: 'at most 128 of a-z, A-Z, 0-9, _ and -',
    forbidsCalls: ({ params }) => params.tool_choice === 'none',
    mayOffer,
  },
  accepts: (target) => isPostTo(target, '/responses'),
  parse,
  findFlaw: (messages) => findUnknownId(messages) ?? findMissingTool(messages),
  renderStream,
  renderBody,
  loadLive: async () => (await import('./live.ts')).live,
  renderError: (error) => renderOpenAiError(error, 'input', TOO_LONG),
  answerSideRoute: (target, body) =>
    isPostTo(target, '/responses/input_tokens')
      ? { object: 'response.input_tokens', input_tokens: countTokens(body) }
      : undefined,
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
      return `'${message.unknownId}' was not found. A request can refer only to a response or an item that this mock sent, and not if store was false.`
    }
  }
  return undefined
}
