import OpenAI from 'openai'
import type { ChatCompletionMessage, ChatCompletionMessageParam } from 'openai/resources/chat/completions'
import { onTestFinished } from 'vitest'
import {
  type LlmOutcome,
  type MockLlm,
  type MockLlmEvent,
  type MockLlmOptions,
  type Script,
  startMockLlm,
  toolCall,
} from '../index.ts'

export type Message = ChatCompletionMessageParam

export interface Harness {
  llm: MockLlm
  client: OpenAI
  events: MockLlmEvent[]
  /** The outcome of the first request that ends. */
  firstOutcome: Promise<LlmOutcome>
  /** One streamed completion. */
  send(messages: string | Message[], options?: OpenAI.RequestOptions): Promise<ChatCompletionMessage>
  /** The text of one streamed completion. */
  ask(messages: string | Message[], options?: OpenAI.RequestOptions): Promise<string | null>
  post(body: unknown, path?: string): Promise<Response>
}

/** A mock that is closed when the test ends, and the real OpenAI client pointed at it. */
export async function setUp(script: Script, options: MockLlmOptions = {}): Promise<Harness> {
  const events: MockLlmEvent[] = []
  const first = Promise.withResolvers<LlmOutcome>()
  const onEvent = (event: MockLlmEvent): void => {
    events.push(event)
    if (event.type === 'response') first.resolve(event.outcome)
  }
  const llm = await startMockLlm({ script, onEvent, ...options })
  onTestFinished(llm.close)

  const client = new OpenAI({ baseURL: `${llm.url}/v1`, apiKey: 'sk-secret', maxRetries: 0 })
  const send: Harness['send'] = (messages, requestOptions) =>
    client.chat.completions.stream(chat(messages), requestOptions).finalMessage()
  return {
    llm,
    client,
    events,
    firstOutcome: first.promise,
    send,
    ask: async (messages, requestOptions) => (await send(messages, requestOptions)).content,
    post: (body, path = '/chat/completions') =>
      fetch(llm.url + path, { method: 'POST', body: typeof body === 'string' ? body : JSON.stringify(body) }),
  }
}

export function chat(messages: string | Message[]): { model: string; messages: Message[] } {
  return { model: 'm', messages: typeof messages === 'string' ? [user(messages)] : messages }
}

/** For the tests whose requests list no tools, since they are about something else. */
export const uncheckedToolCall: typeof toolCall = (name, args) => toolCall(name, args, { allowUnoffered: true })

export function user(content: string): Message {
  return { role: 'user', content }
}

export function calling(...ids: string[]): Message {
  const calls = ids.map((id) => ({ id, type: 'function' as const, function: { name: 'read', arguments: '{"n":1}' } }))
  return { role: 'assistant', content: null, tool_calls: calls }
}

export function result(id: string, content = 'ok'): Message {
  return { role: 'tool', tool_call_id: id, content }
}

/** The conversation after the agent has run the tools in `answer`. */
export function afterTools(prompt: string, answer: ChatCompletionMessage, content = 'ok'): Message[] {
  return [user(prompt), answer, ...(answer.tool_calls ?? []).map(({ id }) => result(id, content))]
}
