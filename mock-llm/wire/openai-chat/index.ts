import { findUnpairedTool } from '../../conversation/tool-pairs.ts'
import type { WireFormat } from '../format.ts'
import { parse } from './parse.ts'
import { renderBody, renderError, renderModels, renderStream } from './render.ts'

/** OpenAI Chat Completions, with DeepSeek's `reasoning_content`. */
export const openAiChat: WireFormat = {
  name: 'openai-chat',
  endpoint: '/chat/completions',
  toolCallIdPrefix: 'call_',
  accepts: ({ method, pathname }) => method === 'POST' && pathname.endsWith('/chat/completions'),
  parse,
  findFlaw: findUnpairedTool,
  renderStream,
  renderBody,
  renderError,
  answerSideRoute: ({ method, pathname }) =>
    method === 'GET' && pathname.endsWith('/models') ? renderModels() : undefined,
}
