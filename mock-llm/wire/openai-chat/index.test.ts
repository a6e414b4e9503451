import * as fc from 'fast-check'
import OpenAI from 'openai'
import { describe, expect, test } from 'vitest'
import { httpError, reasoning, repeat, reply, startMockLlm, text } from '../../index.ts'
import { calling, chat, result, setUp, uncheckedToolCall as toolCall, user } from '../../testing/client.ts'

describe.each([true, false])('with stream: %s', (stream) => {
  const complete = (client: OpenAI) =>
    stream
      ? client.chat.completions.stream({ ...chat('hi'), stream_options: { include_usage: true } }).finalChatCompletion()
      : client.chat.completions.create(chat('hi'))

  test('text arrives with a finish reason and usage', async () => {
    const { client } = await setUp([text('x'.repeat(40))])
    const { choices, usage, model } = await complete(client)
    expect(model).toBe('m')
    expect(choices).toMatchObject([{ finish_reason: 'stop', message: { role: 'assistant', content: 'x'.repeat(40) } }])
    expect(usage?.prompt_tokens).toBeGreaterThan(0)
    expect(usage).toMatchObject({ completion_tokens: 10, total_tokens: 10 + Number(usage?.prompt_tokens) })
  })

  test('one reply carries reasoning, text and several tool calls', async () => {
    const { client } = await setUp([reply(reasoning('hm'), text('both'), toolCall('a', { n: 1 }), toolCall('b'))])
    expect((await complete(client)).choices[0]).toMatchObject({
      finish_reason: 'tool_calls',
      message: {
        content: 'both',
        reasoning_content: 'hm',
        tool_calls: [
          { id: 'call_1', type: 'function', function: { name: 'a', arguments: '{"n":1}' } },
          { id: 'call_2', type: 'function', function: { name: 'b', arguments: '{}' } },
        ],
      },
    })
  })

  test.each([
    [401, OpenAI.AuthenticationError, 'invalid_request_error'],
    [429, OpenAI.RateLimitError, 'rate_limit_error'],
    [503, OpenAI.InternalServerError, 'server_error'],
  ])('HTTP %i becomes the error class of the client', async (status, errorClass, type) => {
    const { client } = await setUp([httpError(status, { message: 'nope', code: 'why' })])
    const error = await complete(client).catch((caught: unknown) => caught)
    expect(error).toBeInstanceOf(errorClass)
    expect(error).toMatchObject({ status, type, code: 'why', message: `${status} nope` })
  })
})

test('any text and arguments survive any chunk size, in well-formed chunks', async () => {
  const unicode = fc.string({ unit: 'binary', minLength: 1 })
  const property = fc.asyncProperty(unicode, unicode, fc.jsonValue(), fc.nat(8), async (said, thought, value, size) => {
    const script = [reply(reasoning(thought), text(said), toolCall('t', { value, said }))]
    await using llm = await startMockLlm({ script, chunkSize: size + 1 })
    const stream = new OpenAI({ baseURL: llm.url, apiKey: 'k' }).chat.completions.stream(chat('hi'))
    let thoughts = ''
    for await (const { choices } of stream) {
      const { content, tool_calls, reasoning_content = '' } = { reasoning_content: undefined, ...choices[0]?.delta }
      thoughts += reasoning_content
      const chunk = `${content ?? ''}${reasoning_content}${tool_calls?.[0]?.function?.arguments ?? ''}`
      expect(chunk.isWellFormed()).toBe(true)
      expect([...chunk].length).toBeLessThanOrEqual(size + 1)
    }
    expect(thoughts).toBe(thought)
    expect(await stream.finalMessage()).toMatchObject({
      content: said,
      tool_calls: [{ function: { arguments: JSON.stringify({ value, said }) } }],
    })
  })
  await fc.assert(property, { seed: 1, numRuns: 50 })
})

test('a stream ends with [DONE] and has no usage unless asked', async () => {
  const { post } = await setUp([text('hi')])
  const body = await (await post({ ...chat('hi'), stream: true })).text()
  expect(body).toMatch(/"finish_reason":"stop"}]}\n\ndata: \[DONE]\n\n$/)
})

test.each(['/chat/completions/', '/a/b/chat/completions?api-version=1&next=/x'])('serves %s', async (path) => {
  const { llm, post } = await setUp([text('hi')])
  expect((await post(chat('hi'), path)).status).toBe(200)
  expect(llm.requests[0]?.path).toBe(path)
})

test('the model list takes no step', async () => {
  const { llm, client } = await setUp([text('hi')])
  expect((await client.models.list()).data).toMatchObject([{ id: 'mock' }])
  expect(llm.unusedSteps()).toHaveLength(1)
})

test('a request is recorded in neutral form, with its keys masked', async () => {
  const { llm, client } = await setUp([text('done')])
  const image = { type: 'image_url' as const, image_url: { url: 'data:,' } }
  await client.chat.completions.create(
    {
      model: 'm',
      max_tokens: 64,
      tools: [{ type: 'function', function: { name: 'read', parameters: { type: 'object' } } }],
      messages: [
        { role: 'system', content: 'Be brief.' },
        { role: 'developer', content: 'Be kind.' },
        { role: 'user', content: [{ type: 'text', text: 'look' }, image] },
        Object.assign(calling('a'), { reasoning_content: 'hm' }),
        result('a', 'contents'),
        user('and now?'),
        { role: 'system', content: 'A reminder.' },
      ],
    },
    { headers: { 'x-api-key': 'sk-secret', 'x-opencode-session-id': 's1' }, query: { key: 'sk-secret' } },
  )

  const toolResult = { role: 'tool', callId: 'a', name: 'read', text: 'contents' }
  expect(llm.requests).toEqual([
    {
      index: 0,
      format: 'openai-chat',
      path: '/v1/chat/completions?key=***',
      model: 'm',
      stream: false,
      system: 'Be brief.\nBe kind.',
      messages: [
        { role: 'user', text: 'look', attachments: [image] },
        { role: 'assistant', text: '', reasoning: 'hm', toolCalls: [{ id: 'a', name: 'read', args: { n: 1 } }] },
        toolResult,
        { role: 'user', text: 'and now?' },
        { role: 'system', text: 'A reminder.' },
      ],
      tools: [{ name: 'read', description: '', parameters: { type: 'object' } }],
      params: { max_tokens: 64 },
      headers: expect.objectContaining({ authorization: 'Bearer ***', 'x-api-key': '***' }),
      text: 'and now?',
      toolResults: [toolResult],
      session: 's1',
      outcome: { status: 'replied', step: "script[0] text('done')", httpStatus: 200, text: 'done' },
    },
  ])
  expect(JSON.stringify(llm.requests)).not.toContain('sk-secret')
})

test.each([
  ['{"model":', 'The body is not JSON'],
  ['[]', 'the body to be an object'],
  [{ model: 'm' }, 'messages to be an array, but got undefined'],
  [chat([]), 'at least one message'],
  [{ model: 4, messages: [user('hi')] }, 'model to be a string'],
  [
    { model: 'm', messages: [{ role: 'robot' }] },
    'messages[0].role to be system, developer, user, assistant, tool or function',
  ],
  [{ model: 'm', messages: [{ role: 'user' }] }, 'messages[0].content to be a string or an array'],
  [{ ...chat('hi'), tools: [{ name: 'read' }] }, 'tools[0].function to be an object'],
])('the body %j gets a 400 and takes no step', async (body, message) => {
  const { post, ask } = await setUp([text('still here')])
  const response = await post(body)
  expect(response.status).toBe(400)
  expect(await response.json()).toMatchObject({ error: { message: expect.stringContaining(message) } })
  expect(await ask('hi')).toBe('still here')
})

test('tool-call ids stay unique across turns and past those of a resumed session', async () => {
  const { send } = await setUp([repeat(toolCall('read'))])
  expect((await send('go')).tool_calls?.[0]?.id).toBe('call_1')
  const resumed = [user('go'), calling('call_2', 'call_3'), result('call_2'), result('call_3')]
  expect((await send(resumed)).tool_calls?.[0]?.id).toBe('call_4')
})

test.each([
  ['/openai/deployments/my-gpt/chat/completions?api-version=2024-10-21', 'my-gpt'],
  ['/v1/chat/completions', ''],
])('a body without a model is served at %s', async (path, model) => {
  const { post, llm } = await setUp([text('fine')])
  expect((await post({ messages: [user('hi')] }, path)).status).toBe(200)
  expect(llm.requests).toMatchObject([{ model }])
})
