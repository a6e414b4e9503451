import { expect, test } from 'vitest'
import { startMockLlm, text } from '../index.ts'

/** A megabyte that begins as a PNG of this size does. */
function png(width, height) {
  const bytes = Buffer.alloc(1e6, 251)
  bytes.write('\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'latin1')
  bytes.writeUInt32BE(width, 16)
  bytes.writeUInt32BE(height, 20)
  return bytes.toString('base64')
}

function wav(seconds) {
  const bytes = Buffer.alloc(48_000 * seconds)
  bytes.write('RIFF....WAVEfmt ')
  bytes.writeUInt32LE(48_000, 28)
  return bytes.toString('base64')
}

const pdf = btoa(`%PDF-1.4 /Type /Pages ${'/Type /Page '.repeat(3)}${'x'.repeat(100_000)}`)
const user = (...content) => [{ role: 'user', content }]
const url = (data) => `data:image/png;base64,${data}`
const chat = (part, model) => ['/v1/chat/completions', { model, messages: user(part) }]
const responses = (part) => ['/v1/responses', { input: user(part) }]
const claude = (type, media_type, data, model) => [
  '/v1/messages',
  { model, messages: user({ type, source: { type: 'base64', media_type, data } }) },
]
const gemini = (mimeType, data, model = 'm') => [
  `/v1beta/models/${model}:generateContent`,
  { contents: [{ parts: [{ inlineData: { mimeType, data } }] }] },
]
const picture = (data, detail) => ({ type: 'image_url', image_url: { url: url(data), detail } })

async function inputTokens([path, { model = 'm', ...body }]) {
  await using llm = await startMockLlm({ script: [text('a cat')] })
  const response = await fetch(llm.url + path, { method: 'POST', body: JSON.stringify({ model, ...body }) })
  return Number(/"(?:prompt_tokens|input_tokens|promptTokenCount|totalTokens)":(\d+)/.exec(await response.text())[1])
}

test.for([
  ['OpenAI, a square', chat(picture(png(1024, 1024))), 765],
  ['OpenAI, a tall picture', responses({ type: 'input_image', image_url: url(png(2048, 4096)) }), 1105],
  ['OpenAI, low detail', chat(picture(png(4096, 8192), 'low')), 85],
  ['OpenAI, a small model', chat(picture(png(1024, 1024)), 'gpt-5-mini'), 1024],
  ['OpenAI, bytes that are no picture', chat(picture(Buffer.alloc(1e6).toString('base64'))), 765],
  ['OpenAI, a link', responses({ type: 'input_image', image_url: 'https://example.com/a.png' }), 765],
  ['OpenAI, audio', chat({ type: 'input_audio', input_audio: { format: 'wav', data: wav(10) } }), 100],
  ['OpenAI, a PDF', chat({ type: 'file', file: { file_data: `data:application/pdf;base64,${pdf}` } }), 3900],
  ['Anthropic, a picture', claude('image', 'image/png', png(960, 540)), 700],
  ['Anthropic, a large picture', claude('image', 'image/png', png(4000, 3000)), 1568],
  ['Anthropic, a newer model', claude('image', 'image/png', png(2356, 1530), 'claude-sonnet-5-5'), 4675],
  ['Anthropic, a PDF', claude('document', 'application/pdf', pdf), 6900],
  ['Anthropic, a count', ['/v1/messages/count_tokens', claude('image', 'image/png', png(960, 540))[1]], 700],
  ['Google, a small picture', gemini('image/png', png(384, 300)), 258],
  ['Google, six tiles', gemini('image/png', png(1600, 900)), 1548],
  ['Google, Gemini 3', gemini('image/png', png(1600, 900), 'gemini-3-flash'), 1120],
  ['Google, audio', gemini('audio/wav', wav(10)), 320],
  ['Google, a PDF', gemini('application/pdf', pdf), 774],
  ['Google, a text file', gemini('text/plain', btoa('x'.repeat(4000))), 1000],
])('%s', async ([, request, tokens]) => {
  // The rest is the JSON around the file.
  expect((await inputTokens(request)) - tokens).toSatisfy((rest) => rest > 0 && rest < 50)
})

test('long text beside a picture counts in full', async () => {
  const messages = user({ type: 'text', text: 'x'.repeat(400_000) }, picture(png(512, 512)))

  expect(Math.floor((await inputTokens(['/v1/chat/completions', { messages }])) / 100)).toBe(1002)
})
