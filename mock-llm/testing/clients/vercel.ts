import { createAnthropic } from '@ai-sdk/anthropic'
import { createGoogleGenerativeAI } from '@ai-sdk/google'
import { createOpenAI } from '@ai-sdk/openai'
import { createOpenAICompatible } from '@ai-sdk/openai-compatible'
import { generateText, jsonSchema, type LanguageModel, type ModelMessage, streamText } from 'ai'
import { type Driver, KEY, READ, resultOf, SCHEMA, SYSTEM } from './driver.ts'

type Settings = { baseURL: string; apiKey: string }

export const vercel: Driver[] = [
  drive('openai-chat', (settings) => createOpenAICompatible({ ...settings, name: 'mock', includeUsage: true })('m')),
  drive('openai-responses', (settings) => createOpenAI(settings)('m')),
  drive('anthropic-messages', (settings) => createAnthropic(settings)('m')),
  drive('gemini', (settings) => createGoogleGenerativeAI(settings)('m')),
]

function drive(format: string, createModel: (settings: Settings) => LanguageModel): Driver {
  const open: Driver['open'] = ({ url, stream, maxRetries }) => {
    const model = createModel({ baseURL: `${url}/v1`, apiKey: KEY })
    const tools = { read: { description: READ.description, inputSchema: jsonSchema(SCHEMA) } }
    const messages: ModelMessage[] = []
    return {
      async send(input, { signal, onText } = {}) {
        if (typeof input === 'string') messages.push({ role: 'user', content: input })
        else {
          const content = input.map((call) => ({
            type: 'tool-result' as const,
            toolCallId: call.id,
            toolName: call.name,
            output: { type: 'text' as const, value: resultOf(call) },
          }))
          messages.push({ role: 'tool', content })
        }

        const call = { model, system: SYSTEM, messages, tools, maxRetries, maxOutputTokens: 64, abortSignal: signal }
        const result = stream ? streamText({ ...call, onError() {} }) : await generateText(call)
        for await (const part of 'fullStream' in result ? result.fullStream : []) {
          if (part.type === 'text-delta') onText?.(part.text)
          if (part.type === 'error') throw part.error
          if (part.type === 'abort') throw signal?.reason
        }
        messages.push(...(await result.response).messages)
        const usage = await result.usage
        return {
          text: await result.text,
          reasoning: (await result.reasoningText) ?? '',
          toolCalls: (await result.toolCalls).map((each) => ({
            id: each.toolCallId,
            name: each.toolName,
            args: each.input,
          })),
          finish: await result.finishReason,
          usage: [usage.inputTokens, usage.outputTokens],
        }
      },
    }
  }
  return {
    name: `vercel ${format}`,
    format,
    finishes: { stop: 'stop', toolCalls: 'tool-calls', length: 'length' },
    open,
  }
}
