import { HttpResponse, http, passthrough, ws } from 'msw'
import { expect, onTestFinished, test, vi } from 'vitest'
import { startMockLlm, text } from '../index.ts'
import { setUp } from '../testing/client.ts'

test('handlers answer by relative path or wildcard, and never a model request', async () => {
  const handlers = [
    http.get('/users/:id', ({ params }) => HttpResponse.json(params)),
    http.post('*/messages', async ({ request }) => HttpResponse.json(await request.json(), { status: 201 })),
    http.all('*', () => HttpResponse.text('rest')),
  ]
  const { llm, ask, post } = await setUp([text('model')], { handlers })

  expect(await (await fetch(`${llm.url}/users/7?a=b`)).json()).toEqual({ id: '7' })
  const posted = await post({ to: 'bob' }, '/slack/messages')
  expect([posted.status, await posted.json()]).toEqual([201, { to: 'bob' }])
  expect(await ask('hi')).toBe('model')
  expect(llm.requests).toHaveLength(1)
})

test('a handler may answer a request for compaction', async () => {
  const { llm, post } = await setUp([], {
    handlers: [http.post('*/responses/compact', () => HttpResponse.text('own'))],
  })
  expect(await (await post({ model: 'm', input: 'hi' }, '/v1/responses/compact')).text()).toBe('own')
  expect(llm.requests).toEqual([])
})

test('what the handlers leave or pass through goes to the mock', async () => {
  const { llm } = await setUp([], { handlers: [http.get('/a', passthrough)] })
  const statuses = ['/a', '/b', '/v1/models'].map(async (path) => (await fetch(llm.url + path)).status)
  expect(await Promise.all(statuses)).toEqual([404, 404, 200])
})

test('bytes and repeated headers survive', async () => {
  const headers = [
    ['set-cookie', 'a=1'],
    ['set-cookie', 'b=2'],
  ]
  const echo = http.put('/echo', async ({ request }) => new HttpResponse(await request.arrayBuffer(), { headers }))
  const { llm } = await setUp([], { handlers: [echo] })
  const body = Buffer.from(Array.from({ length: 300_000 }, (_, index) => index % 256))

  const response = await fetch(`${llm.url}/echo`, { method: 'PUT', body })

  expect(body.equals(await response.bytes())).toBe(true)
  expect(response.headers.getSetCookie()).toEqual(['a=1', 'b=2'])
})

test('a stream is sent as it comes, and a client that leaves is no failure', async () => {
  const cancelled = Promise.withResolvers()
  const feed = http.get('/feed', ({ request }) => {
    const start = (stream) => stream.enqueue(Buffer.from('one'))
    return new HttpResponse(new ReadableStream({ start, cancel: () => cancelled.resolve(request.signal.aborted) }))
  })
  const { llm } = await setUp([], { handlers: [feed] })

  const reader = (await fetch(`${llm.url}/feed`)).body.getReader()
  expect(Buffer.from((await reader.read()).value).toString()).toBe('one')
  await reader.cancel()

  expect(await cancelled.promise).toBe(true)
  llm.verify()
})

test('a network error breaks the connection', async () => {
  const { llm } = await setUp([], { handlers: [http.get('/a', () => HttpResponse.error())] })
  await expect(fetch(`${llm.url}/a`)).rejects.toThrow('fetch failed')
  llm.verify()
})

test.for([
  ['throws', () => Promise.reject(new Error('boom')), 'boom', 500],
  ['returns no Response', () => ({ a: 1 }), 'expected a Response', 500],
  [
    'breaks its stream',
    () => new Response(new ReadableStream({ pull: (s) => s.error(new Error('boom')) })),
    'boom',
    200,
  ],
])('a handler that %s is a failure', async ([, resolver, message, status]) => {
  const { llm, events } = await setUp([], { handlers: [http.get('/a', resolver)] })
  expect((await fetch(`${llm.url}/a?key=secret`)).status).toBe(status)
  expect(events).toMatchObject([{ type: 'failure' }])
  expect(llm.verify).toThrow(`failed in the msw handler for GET /a?key=***: ${message}`)
})

test('only request handlers are taken', async () => {
  const handlers = [ws.link('ws://127.0.0.1').addEventListener('connection', () => {})]
  await expect(startMockLlm({ handlers })).rejects.toThrow('expected handlers to be an array of msw request handlers')
})

test('handlers do not cost a model request a second parse', async () => {
  const { post } = await setUp([text('fine')], { handlers: [http.get('/a', passthrough)] })
  const body = JSON.stringify({ model: 'm', messages: [{ role: 'user', content: 'hi' }] })
  const parse = vi.spyOn(JSON, 'parse')
  onTestFinished(() => parse.mockRestore())
  await post(body)
  expect(parse.mock.calls.filter(([json]) => json === body)).toHaveLength(1)
})
