import { HttpResponse, http } from 'msw'
import { setupServer } from 'msw/node'
import OpenAI from 'openai'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { disconnect, fault, gate, httpError, mockLlmHandlers, reply, stall, text } from '../index.ts'
import { chat } from '../testing/client.ts'

const BASE = 'http://llm.invalid'
// The catch-all keeps every request in the process.
const server = setupServer(http.all('*', async ({ request }) => HttpResponse.text(`rest ${await request.text()}`)))
beforeAll(() => server.listen())
afterAll(() => server.close())

async function setUp(script, options) {
  const ended = Promise.withResolvers()
  const onEvent = (event) => event.type === 'response' && ended.resolve(event.outcome)
  const llm = await mockLlmHandlers({ script, onEvent, ...options })
  server.use(...llm.handlers)
  onTestFinished(() => llm.close().then(() => server.resetHandlers()))
  const body = JSON.stringify({ ...chat('hi'), stream: true })
  const post = (signal, base = BASE) => fetch(`${base}/v1/chat/completions`, { method: 'POST', body, signal })
  return { llm, post, outcome: ended.promise }
}

async function readUntil(response, part) {
  let body = ''
  for await (const chunk of response.body.values({ preventCancel: true })) {
    body += Buffer.from(chunk)
    if (body.includes(part)) break
  }
  return body
}

test('a real client follows the script, and verify() sees what is left', async () => {
  const script = [httpError(429, { retryAfter: 0.001 }), fault.refused(), text('héllo'), text('left')]
  const { llm } = await setUp(script)
  const client = new OpenAI({ baseURL: `${BASE}/v1`, apiKey: 'any' })

  expect(await client.chat.completions.stream(chat('hi')).finalContent()).toBe('héllo')
  expect(llm.requests.map(({ text }) => text)).toEqual(['hi', 'hi', 'hi'])
  expect(llm.verify).toThrow("script[3] text('left')")
})

test('other routes and other base URLs fall through, with their bodies', async () => {
  const { llm, post } = await setUp([], { baseUrl: BASE })
  expect(await (await fetch(`${BASE}/other`, { method: 'POST', body: 'a' })).text()).toBe('rest a')
  expect(await (await post(undefined, `${BASE}.invalid`)).text()).toMatch(/^rest/)
  expect(llm.requests).toEqual([])
  await expect(mockLlmHandlers({ baseUrl: 'llm' })).rejects.toThrow('expected baseUrl to be an http or https URL')
  await expect(mockLlmHandlers({ port: 1 })).rejects.toThrow("but got 'port'")
})

test.for([
  '/v1/embeddings',
  '/v1/conversations',
  '/v1/conversations/conv_1/items',
  '/v1/responses/resp_1/cancel',
  '/v1/responses/compact',
  '/v1beta/models/m:embedContent',
  '/v1beta/models/m:batchEmbedContents',
])('%s goes to later handlers, unless allRoutes is set', async (path) => {
  const post = async () => (await fetch(BASE + path, { method: 'POST', body: '{"model":"m","input":"a"}' })).text()
  await setUp([])
  expect(await post()).toMatch(/^rest/)
  await setUp([], { allRoutes: true })
  expect(await post()).toMatch(/^{/)
})

test('a gate holds a reply in mid-stream', async () => {
  const busy = gate()
  const { llm, post } = await setUp([reply(text('Half'), busy, text('done'))])
  const response = await post()
  expect(await readUntil(response, 'Half')).not.toContain('done')
  expect(llm.requests[0].outcome).toBeUndefined()
  busy.release()
  expect(await readUntil(response, '[DONE]')).toContain('done')
})

test('a cut comes before the headers, or after what was written', async () => {
  const { post } = await setUp([disconnect(), reply(text('Half'), disconnect())])
  await expect(post()).rejects.toThrow()
  const response = await post()
  expect(await readUntil(response, 'Half')).toContain('Half')
  await expect(readUntil(response, '[DONE]')).rejects.toThrow()
})

test('an abort at a gate is recorded', async () => {
  const busy = gate(text('never'))
  const { post, outcome } = await setUp([busy])
  const controller = new AbortController()
  const sent = post(controller.signal)
  await busy.arrived
  controller.abort()
  await expect(sent).rejects.toThrow('aborted')
  expect(await outcome).toMatchObject({ status: 'aborted' })
})

test.for(['abort', 'cancel'])('a client ends a stall by %s', async (how) => {
  const { post, outcome } = await setUp([stall()])
  const controller = new AbortController()
  const response = await post(controller.signal)
  await (how === 'abort' ? controller.abort() : response.body.cancel())
  expect(await outcome).toMatchObject({ status: 'aborted', httpStatus: 200 })
})

test('close() ends a stall, and later requests take no step', async () => {
  const { llm, post, outcome } = await setUp([stall(), text('never')])
  const response = await post()
  await llm.close()
  await expect(response.text()).rejects.toThrow()
  expect(await outcome).toMatchObject({ status: 'closed' })
  await expect(post()).rejects.toThrow()
  expect(llm.unusedSteps()).toHaveLength(1)
})

test('a stream without an opening frame sends its headers before it stalls', async () => {
  const { llm } = await setUp([stall()])
  const body = JSON.stringify({ contents: [{ parts: [{ text: 'hi' }] }] })
  const response = await fetch(`${BASE}/v1beta/models/m:streamGenerateContent?alt=sse`, { method: 'POST', body })
  expect([response.status, llm.requests[0].outcome]).toEqual([200, undefined])
})
