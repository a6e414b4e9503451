import OpenAI from 'openai'
import { type Driver, KEY, READ, resultOf, SCHEMA, SYSTEM } from './driver.ts'

export const openAiChat: Driver = {
  name: 'openai chat',
  format: 'openai-chat',
  finishes: { stop: 'stop', toolCalls: 'tool_calls', length: 'length' },
  open({ url, stream, maxRetries }) {
    const { completions } = new OpenAI({ baseURL: `${url}/v1`, apiKey: KEY, maxRetries }).chat
    const messages: OpenAI.ChatCompletionMessageParam[] = [{ role: 'system', content: SYSTEM }]
    const body = {
      model: 'm',
      messages,
      tools: [{ type: 'function' as const, function: { ...READ, parameters: SCHEMA } }],
    }
    return {
      async send(input, { signal, onText } = {}) {
        if (typeof input === 'string') messages.push({ role: 'user', content: input })
        else for (const call of input) messages.push({ role: 'tool', tool_call_id: call.id, content: resultOf(call) })

        // The helper keeps only the last delta of a field that it does not know.
        let reasoning = ''
        const { choices, usage } = await (stream
          ? completions
              .stream({ ...body, stream_options: { include_usage: true } }, { signal })
              .on('content', (delta) => onText?.(delta))
              .on('chunk', (chunk) => {
                reasoning += reasoningOf(chunk.choices[0]?.delta)
              })
              .finalChatCompletion()
          : completions.create(body, { signal }))
        const { message, finish_reason: finish } = choices[0] as OpenAI.ChatCompletion.Choice
        reasoning ||= reasoningOf(message)
        messages.push(Object.assign(message, { reasoning_content: reasoning }))
        const toolCalls = (message.tool_calls ?? [])
          .filter((call) => call.type === 'function')
          .map(({ id, function: call }) => ({ id, name: call.name, args: JSON.parse(call.arguments) }))
        return {
          text: message.content ?? '',
          reasoning,
          toolCalls,
          finish,
          usage: [usage?.prompt_tokens, usage?.completion_tokens],
        }
      },
    }
  },
}

/** It sends only what is new, with `previous_response_id`. */
export const openAiResponses: Driver = {
  name: 'openai responses',
  format: 'openai-responses',
  finishes: { stop: 'completed', toolCalls: 'completed', length: 'max_output_tokens' },
  open({ url, stream, maxRetries }) {
    const { responses } = new OpenAI({ baseURL: `${url}/v1`, apiKey: KEY, maxRetries })
    const tools = [{ type: 'function' as const, ...READ, parameters: SCHEMA, strict: false }]
    let previous: string | undefined
    return {
      async send(next, { signal, onText } = {}) {
        const input =
          typeof next === 'string'
            ? next
            : next.map((call) => ({ type: 'function_call_output' as const, call_id: call.id, output: resultOf(call) }))
        const body = { model: 'm', instructions: SYSTEM, tools, input, previous_response_id: previous }
        const response: OpenAI.Responses.Response = await (stream
          ? responses
              .stream(body, { signal })
              .on('response.output_text.delta', ({ delta }) => onText?.(delta))
              .finalResponse()
          : responses.create(body, { signal }))
        const { id, output, usage } = response
        previous = id
        return {
          text: response.output_text,
          reasoning: output
            .flatMap((item) => (item.type === 'reasoning' ? item.summary.map(({ text }) => text) : []))
            .join(''),
          toolCalls: output
            .filter((item) => item.type === 'function_call')
            .map((call) => ({ id: call.call_id, name: call.name, args: JSON.parse(call.arguments) })),
          finish: response.incomplete_details?.reason ?? response.status,
          usage: [usage?.input_tokens, usage?.output_tokens],
        }
      },
    }
  },
}

function reasoningOf(value: object = {}): string {
  return (value as { reasoning_content?: string }).reasoning_content ?? ''
}
