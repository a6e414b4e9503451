import { expect, test } from 'vitest'
import { startMockLlm, text } from '../index.ts'

const data = Buffer.alloc(8e6, 251).toString('base64')
const url = `data:image/png;base64,${data}`
const user = (...content) => [{ role: 'user', content }]
const anthropic = { messages: user({ type: 'image', source: { type: 'base64', media_type: 'image/png', data } }) }

async function inputTokens(path, body) {
  await using llm = await startMockLlm({ script: [text('a cat')], allowUnusedSteps: true })
  const response = await fetch(llm.url + path, { method: 'POST', body: JSON.stringify({ model: 'm', ...body }) })
  return Number(/"(?:prompt_tokens|input_tokens|promptTokenCount)":(\d+)/.exec(await response.text())[1])
}

test.for([
  ['/v1/chat/completions', { messages: user({ type: 'image_url', image_url: { url } }) }],
  ['/v1/responses', { input: user({ type: 'input_image', image_url: url }) }],
  ['/v1/messages', anthropic],
  ['/v1/messages/count_tokens', anthropic],
  [
    '/v1beta/models/m:generateContent',
    { contents: [{ role: 'user', parts: [{ inlineData: { mimeType: 'image/png', data } }] }] },
  ],
])('%s counts a large picture as about 1,500 tokens', async ([path, body]) => {
  expect(Math.floor((await inputTokens(path, body)) / 100)).toBe(15)
})

test('long text beside a picture counts in full', async () => {
  const messages = user({ type: 'text', text: 'x'.repeat(400_000) }, { type: 'image_url', image_url: { url } })

  expect(Math.floor((await inputTokens('/v1/chat/completions', { messages })) / 100)).toBe(1015)
})
