import { expect, onTestFinished, test, vi } from 'vitest'
import { fault, refusal, repeat, reply, text, toolCall } from '../index.ts'
import { setUp } from '../testing/client.ts'
import { ASK } from '../testing/vendors.ts'

const [go] = ASK.chat.messages
const chat = (more) => [{ ...ASK.chat, ...more }, '/chat/completions']
const responses = (more) => [{ ...ASK.responses, ...more }, '/responses']
const claude = (more) => [{ ...ASK.claude, ...more }, '/messages']
const gemini = (more, model = 'm') => [
  { contents: { parts: [{ text: 'Go' }] }, ...more },
  `/models/${model}:generateContent`,
]

const thought = (signature) =>
  claude({ messages: [go, { role: 'assistant', content: [{ type: 'thinking', thinking: 'hm', signature }] }, go] })
const call = { functionCall: { name: 'read' } }
const result = { parts: [{ functionResponse: { name: 'read', response: {} } }] }
const called = (model, parts, ...after) =>
  gemini({ contents: [{ parts: [{ text: 'Go' }] }, { role: 'model', parts }, ...after] }, model)
const reasoned = (more) =>
  responses({ store: false, input: [go, { type: 'reasoning', id: 'rs_1', summary: [], ...more }, go] })
const tools = ['read', 'write'].map((name) => ({ type: 'function', function: { name } }))
const hi = text('hi')

test.for([
  ['without its signature', hi, thought('')],
  ['text block that is empty', hi, claude({ messages: [{ role: 'user', content: [{ type: 'text', text: '' }] }] })],
  ['budget_tokens', hi, claude({ thinking: { type: 'enabled' } })],
  ['cache_control', hi, claude({ system: Array(5).fill({ type: 'text', text: 'a', cache_control: {} }) })],
  ['thoughtSignature', hi, called('gemini-3-pro', [call], result)],
  ['several contents', hi, called('m', [call, call], result, result)],
  ['encrypted_content', hi, reasoned()],
  ['empty list of tool_calls', hi, chat({ messages: [go, { role: 'assistant', content: 'a', tool_calls: [] }, go] })],
  ['stream_options', hi, chat({ stream_options: { include_usage: true } })],
  ['demands a tool call', hi, chat({ tools, tool_choice: 'required' })],
  ['demands a tool call', hi, claude({ tool_choice: { type: 'any' } })],
  ['demands a tool call', hi, gemini({ tool_config: { function_calling_config: { mode: 'ANY' } } })],
  ["allows only [ 'write' ]", toolCall('read'), chat({ tools, tool_choice: tools[1] })],
  ['one tool call at a time', reply(toolCall('read'), toolCall('write')), chat({ tools, parallel_tool_calls: false })],
  ['demands JSON', hi, chat({ response_format: { type: 'json_object' } })],
  ['demands JSON', hi, responses({ text: { format: { type: 'json_schema' } } })],
  ['demands JSON', hi, claude({ output_config: { format: { type: 'json_schema' } } })],
  ['demands JSON', hi, gemini({ generationConfig: { responseMimeType: 'application/json' } })],
  ["stop sequence 'i'", hi, chat({ stop: 'i' })],
  ['asks for audio', hi, chat({ modalities: ['text', 'audio'] })],
  ['free-form tool', toolCall('patch', { diff: 'a' }), responses({ tools: [{ type: 'custom', name: 'patch' }] })],
])('%s: one warning, or a failure under strict', async ([words, step, request]) => {
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  onTestFinished(() => stderr.mockRestore())
  const [lenient, strict] = [await setUp([repeat(step)], { strict: false }), await setUp([step], { strict: true })]

  const answers = [await lenient.post(...request), await lenient.post(...request), await strict.post(...request)]

  expect(answers.map(({ status }) => status)).toEqual([200, 200, 400])
  expect(stderr.mock.calls).toEqual([[expect.stringContaining(words)]])
  expect(strict.llm.verify).toThrow(words)
})

const json = chat({ response_format: { type: 'json_object' } })

test.for([
  ['signed thinking', hi, thought('c2ln')],
  ['a signed call', hi, called('gemini-3-pro', [{ ...call, thoughtSignature: 'c2ln' }], result)],
  ['an unsigned call of an earlier turn', hi, called('gemini-3-pro', [call], result, { parts: [{ text: 'Next' }] })],
  ['an unsigned call to Gemini 2', hi, called('gemini-2.5-pro', [call], result)],
  ['encrypted reasoning', hi, reasoned({ encrypted_content: 'a' })],
  [
    "a function's result without a call",
    hi,
    chat({ messages: [go, { role: 'function', name: 'read', content: null }] }),
  ],
  ['the tool that was chosen', toolCall('write'), chat({ tools, tool_choice: tools[1] })],
  ['JSON', text('{"a":1}'), json],
  ['prose that the test means', text('hi', { allowMismatch: true }), json],
  ['JSON that is cut off', fault.length(text('{"a')), json],
  ['a refusal in place of JSON', refusal('No'), json],
])('strict accepts %s', async ([, step, request]) => {
  const { post, llm } = await setUp([step], { strict: true })
  await post(...request)
  expect(llm.requests[0].outcome.status).toBe('replied')
})
