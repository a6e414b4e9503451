import type { LlmMessage } from '../../conversation/request.ts'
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
  accepts: (target) => isPostTo(target, '/responses'),
  parse,
  findFlaw: (messages) => findUnknownId(messages) ?? findMissingTool(messages),
  renderStream,
  renderBody,
  renderError: (error) => renderOpenAiError(error, 'input', TOO_LONG),
  answerSideRoute: (target, body) =>
    isPostTo(target, '/responses/input_tokens')
      ? { object: 'response.input_tokens', input_tokens: countTokens(body) }
      : undefined,
}

function findUnknownId(messages: readonly LlmMessage[]): string | undefined {
  for (const message of messages) {
    if (message.role === 'assistant' && message.unknownId !== undefined) {
      return `'${message.unknownId}' was not found. A request can refer only to a response or an item that this mock sent, and not if store was false.`
    }
  }
  return undefined
}
