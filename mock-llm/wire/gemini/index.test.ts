import { expect, test } from 'vitest'
import { text, when } from '../../index.ts'
import { setUp, uncheckedToolCall as toolCall } from '../../testing/client.ts'

const PATH = '/v1beta/models/m:generateContent'
const hi = { role: 'user', parts: [{ text: 'hi' }] }
const calls = (...names) => ({ role: 'model', parts: names.map((name) => ({ functionCall: { name } })) })
const results = (...names) => ({ parts: names.map((name) => ({ function_response: { name, response: { n: 1 } } })) })

test.each([
  ['results without ids', [hi, calls('a', 'b'), results('b', 'a')], '"fine"'],
  ['too few results', [hi, calls('a', 'b'), results('b')], "no result for tool call 'call_1_0' (a)"],
  ['too many results', [hi, calls('a'), results('a', 'a')], 'no such tool call'],
  ['a turn before the result', [hi, calls('a'), hi, results('a')], 'no result for tool call'],
  ['a call that opens the conversation', [calls('a'), results('a')], 'must follow a user message'],
  ['no contents', [], 'at least one message'],
  ['an assistant role', [{ role: 'assistant', parts: [] }], 'contents[0].role to be user or model'],
])('%s', async (_, contents, answer) => {
  const { post } = await setUp([text('fine')])
  expect(await (await post({ contents }, PATH)).text()).toContain(answer)
})

test('without alt=sse a stream is one JSON array', async () => {
  const { post, llm } = await setUp([text('abcd')], { chunkSize: 2 })
  const response = await post({ contents: hi }, '/v1beta/models/m:streamGenerateContent?key=secret')
  expect(response.headers.get('content-type')).toContain('application/json')
  expect((await response.json()).map(({ candidates }) => candidates[0].content.parts[0].text)).toEqual(['ab', 'cd', ''])
  expect(llm.requests[0].path).toBe('/v1beta/models/m:streamGenerateContent?key=***')
})

test('when() gets its own result from a client that drops the id of the call', async () => {
  const { post, llm } = await setUp([when('hi', toolCall('a'), text('mine'))])
  const { content } = (await (await post({ contents: [hi] }, PATH)).json()).candidates[0]
  delete content.parts[0].functionCall.id
  await post({ contents: [hi, content, results('a')] }, PATH)
  expect(llm.requests[1]).toMatchObject({
    toolResults: [{ callId: 'call_w1_1', text: '{"n":1}' }],
    outcome: { text: 'mine' },
  })
})
