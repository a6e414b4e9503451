import { type Content, type GenerateContentResponse, GoogleGenAI } from '@google/genai'
import { type Driver, KEY, READ, resultOf, SCHEMA, SYSTEM } from './driver.ts'

/** Its results carry no ids, which are optional. */
export const google: Driver = {
  name: 'google',
  format: 'gemini',
  finishes: { stop: 'STOP', toolCalls: 'STOP', length: 'MAX_TOKENS' },
  open({ url, stream, maxRetries }) {
    const httpOptions = { baseUrl: url, ...(maxRetries > 0 && { retryOptions: { attempts: maxRetries + 1 } }) }
    const { models } = new GoogleGenAI({ apiKey: KEY, vertexai: false, httpOptions })
    const tools = [{ functionDeclarations: [{ ...READ, parametersJsonSchema: SCHEMA }] }]
    const contents: Content[] = []
    return {
      async send(input, { signal, onText } = {}) {
        contents.push({
          role: 'user',
          parts:
            typeof input === 'string'
              ? [{ text: input }]
              : input.map((call) => ({ functionResponse: { name: call.name, response: { output: resultOf(call) } } })),
        })
        const body = { model: 'm', contents, config: { systemInstruction: SYSTEM, tools, abortSignal: signal } }
        const parts: NonNullable<Content['parts']> = []
        let last: GenerateContentResponse | undefined
        for await (last of stream ? await models.generateContentStream(body) : [await models.generateContent(body)]) {
          for (const part of last.candidates?.[0]?.content?.parts ?? []) {
            parts.push(part)
            if (stream && part.text && !part.thought) onText?.(part.text)
          }
        }
        contents.push({ role: 'model', parts })
        return {
          text: parts.map((part) => (part.thought ? '' : part.text)).join(''),
          reasoning: parts.map((part) => (part.thought ? part.text : '')).join(''),
          toolCalls: parts.flatMap(({ functionCall: call }) =>
            call ? [{ id: `${call.id}`, name: `${call.name}`, args: call.args }] : [],
          ),
          finish: last?.candidates?.[0]?.finishReason,
          usage: [last?.usageMetadata?.promptTokenCount, last?.usageMetadata?.candidatesTokenCount],
        }
      },
    }
  },
}
