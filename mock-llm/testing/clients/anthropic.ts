import Anthropic from '@anthropic-ai/sdk'
import { type Driver, KEY, READ, resultOf, SCHEMA, SYSTEM } from './driver.ts'

export const anthropic: Driver = {
  name: 'anthropic',
  format: 'anthropic-messages',
  finishes: { stop: 'end_turn', toolCalls: 'tool_use', length: 'max_tokens' },
  open({ url, stream, maxRetries }) {
    const client = new Anthropic({ baseURL: url, apiKey: KEY, authToken: null, maxRetries })
    const messages: Anthropic.MessageParam[] = []
    const body = { model: 'm', max_tokens: 64, system: SYSTEM, messages, tools: [{ ...READ, input_schema: SCHEMA }] }
    return {
      async send(input, { signal, onText } = {}) {
        messages.push({
          role: 'user',
          content:
            typeof input === 'string'
              ? input
              : input.map((call) => ({ type: 'tool_result', tool_use_id: call.id, content: resultOf(call) })),
        })
        const { content, stop_reason, usage } = await (stream
          ? client.messages
              .stream(body, { signal })
              .on('text', (delta) => onText?.(delta))
              .finalMessage()
          : client.messages.create(body, { signal }))
        messages.push({ role: 'assistant', content })
        return {
          text: content.map((block) => (block.type === 'text' ? block.text : '')).join(''),
          reasoning: content.map((block) => (block.type === 'thinking' ? block.thinking : '')).join(''),
          toolCalls: content
            .filter((block) => block.type === 'tool_use')
            .map(({ id, name, input }) => ({ id, name, args: input })),
          finish: stop_reason,
          usage: [usage.input_tokens, usage.output_tokens],
        }
      },
    }
  },
}
