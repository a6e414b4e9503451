import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { disconnect, gate, httpError, reasoning, reply, stall, text, toolCall } from '../../../mock-llm/index.ts'
import { clients } from '../../../mock-llm/testing/clients/index.ts'
import { KEY, rawProvider, scriptedProvider, startRelay } from '../../../test/support/provider.ts'

const live = { model: 'real', prices: { input: 1e6, output: 2e6 } }
const ample = { ...live, budget: 1000 }

describe.each(clients)('$name, stream: $stream', ({ open, format, stream }) => {
  test('gets the reply of the provider, and the outcome says what it was and cost', async () => {
    const { provider } = await scriptedProvider([
      reply(
        reasoning('Let me have a look'),
        text('Reading é🎭 now, as asked'),
        toolCall('read', { path: 'a long name.txt' }),
      ),
      text('done'),
    ])
    const { llm } = await startRelay(ample)
    const chat = open({ url: llm.url, stream, maxRetries: 0 })

    const seen = await chat.send('hi')
    expect((await chat.send(seen.toolCalls)).text).toBe('done')

    const [input, output] = seen.usage
    const { step: _, ...sent } = provider.requests[0].outcome
    expect(provider.requests[0]).toMatchObject({ format, stream, model: 'real', text: 'hi' })
    expect(llm.requests[0].outcome).toEqual({
      ...sent,
      live: { reached: true, model: 'real', usage: { input, output }, cost: input + 2 * output },
    })
  })
})

test('a reply is passed on as it comes', async () => {
  const held = gate()
  await scriptedProvider([reply(text('first'), held, text('second'))])
  const { llm } = await startRelay(live)

  const seen = clients[0].open({ url: llm.url, stream: true, maxRetries: 0 }).send('hi', { onText: held.release })

  expect((await seen).text).toBe('firstsecond')
})

test('a host that hangs up ends the request to the provider, whose cost stays unknown', async () => {
  const ended = Promise.withResolvers()
  const { entries } = await rawProvider((response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' }).on('close', ended.resolve)
    response.write('data: {"model":"real","choices":[{"delta":{"content":"so far"}}]}\n\n')
  })
  const { llm, post } = await startRelay(live)

  for await (const piece of (await post({ stream: true })).body) if (Buffer.from(piece).includes('so far')) break
  await ended.promise

  expect(llm.requests[0].outcome).toMatchObject({ status: 'aborted', text: 'so far' })
  expect(entries()).toMatchObject([{ version: 1, status: 'aborted', reached: true, usage: null, cost: null }])
})

test("a provider's errors reach the host, and only those that it answers with a status are free", async () => {
  const { entries } = await scriptedProvider([
    httpError(429, { retryAfter: 3 }),
    disconnect(),
    reply(text('a'), disconnect()),
  ])
  const { llm, post } = await startRelay(live)

  const limited = await post()
  expect([limited.status, limited.headers.get('retry-after')]).toEqual([429, '3'])
  expect((await post()).status).toBe(502)
  await expect(post({ stream: true }).then((response) => response.text())).rejects.toThrow()

  expect(entries().map(({ status, reached, cost }) => [status, reached, cost])).toEqual([
    ['error', true, 0],
    ['error', false, null],
    ['disconnected', true, null],
  ])
  llm.verify()
})

test('an address where nothing listens fails the test', async () => {
  const { server, url } = await rawProvider(() => {})
  server.close()
  const { llm, post } = await startRelay(live)

  await post()

  expect(llm.verify).toThrow(`The provider at ${url} did not answer: connect ECONNREFUSED`)
  expect(llm.requests[0].outcome.live).toEqual({ reached: false, cost: 0 })
})

test('a title stays with the mock, and a compaction goes to the provider', async () => {
  await scriptedProvider([text('a real summary')])
  const { llm, post } = await startRelay(live, { sideRequest: ({ params }) => params.user })

  await post({ user: 'title' })
  await post({ user: 'compaction' })

  expect(llm.requests.map(({ outcome }) => [outcome.text, outcome.live?.reached])).toEqual([
    ['Test session', undefined],
    ['a real summary', true],
  ])
})

test.for([
  ['/chat/completions', { provider: 'openai' }, '/chat/completions', { reasoning_effort: 'xhigh' }],
  ['/chat/completions', { provider: 'deepseek' }, '/chat/completions', { reasoning_effort: 'max' }],
  ['/v1/responses', { effort: 'low' }, '/responses', { reasoning: { effort: 'low' } }],
  ['/v1/messages?beta=true', {}, '/v1/messages?beta=true', { output_config: { effort: 'max' } }],
  [
    '/v1beta/models/mock:streamGenerateContent?alt=sse&key=of-the-host',
    {},
    '/v1beta/models/real:streamGenerateContent?alt=sse',
    { generationConfig: { thinkingConfig: { thinkingLevel: 'high' } } },
  ],
])('%s with %o is sent with its effort, its params and our key alone', async ([path, options, url, body]) => {
  const { seen } = await rawProvider((response) => response.end('{}'))
  const { post } = await startRelay({ ...live, effort: 'extreme', params: { user: 'u', top_p: null }, ...options })
  const fields = { input: 'hi', contents: [{ parts: [{ text: 'hi' }] }], max_tokens: 9, top_p: 1 }

  await post(fields, path, { headers: { authorization: 'Bearer of-the-host', cookie: 'of-the-host' } })

  expect(seen).toMatchObject([{ url, body: { ...body, user: 'u' } }])
  expect(JSON.stringify(seen)).toContain(KEY)
  expect(JSON.stringify(seen)).not.toMatch(/of-the-host|top_p/)
})

test.for([
  ['/chat/completions', 'openai-beta'],
  ['/v1/responses', 'x-codex-beta-features'],
  ['/v1/messages', 'anthropic-beta'],
])('a request to %s keeps its %s header', async ([path, name]) => {
  const { seen } = await rawProvider((response) => response.end('{}'))
  const { post } = await startRelay(live)

  await post({ input: 'hi', max_tokens: 9 }, path, { headers: { [name]: 'a-feature' } })

  expect(JSON.stringify(seen)).toContain(`"${name}":"a-feature"`)
})

test.for([
  ['openai', []],
  ['deepseek', ['thinking', 'max_tokens']],
])('of the fields meant for DeepSeek, %s gets %o', async ([provider, kept]) => {
  const { seen } = await rawProvider((response) => response.end('{}'))
  const { post } = await startRelay({ ...live, provider })

  await post({ thinking: { type: 'enabled' }, max_tokens: 256_000 })

  expect(Object.keys(seen[0].body)).toEqual(['model', 'messages', ...kept])
})

test('a provider that does not speak the format gets no request', async () => {
  const { provider } = await scriptedProvider([])
  const { llm, post } = await startRelay({ model: 'gpt-5' })

  await post({ max_tokens: 9 }, '/v1/messages')

  expect(llm.verify).toThrow(/The host speaks anthropic-messages, which openai does not.*anthropic, deepseek/)
  expect(provider.requests).toEqual([])
})

describe('the key', () => {
  const expectHidden = (...texts) => expect(JSON.stringify(texts)).not.toContain(KEY.slice(0, 12))

  test('is taken out of an error that quotes it', async () => {
    const { ledger } = await rawProvider((response) => {
      response.writeHead(401, { 'x-echo': KEY, 'retry-after': KEY })
      response.end(`{"model":"${KEY}","error":{"message":"Bad key ${KEY.replace('/', '\\/')}"}}`)
    })
    const { llm, post } = await startRelay(live)

    const response = await post()

    expect((await response.json()).error.message).toBe('Bad key ***')
    expectHidden([...response.headers], llm.requests, readFileSync(ledger, 'utf8'))
  })

  test('is taken out however JSON or a URL escapes it', async () => {
    const forms = [KEY.replace('+', '\\u002B'), KEY.replace('/', '%2f')]
    await rawProvider((response) => response.writeHead(401).end(`{"error":{"message":"${forms.join(' ')}"}}`))

    const response = await (await startRelay(live)).post()

    expect((await response.json()).error.message).toBe('*** ***')
  })

  test.for(clients.filter(({ stream }) => stream))(
    'that a stream spells out in pieces never reaches $name',
    async ({ open }) => {
      await scriptedProvider([text(`It is ${KEY}, you know`)])
      const { llm } = await startRelay(live)
      let got = ''

      await open({ url: llm.url, stream: true, maxRetries: 0 })
        .send('hi', { onText: (delta) => (got += delta) })
        .catch(() => {})

      expect(llm.verify).toThrow('spelled out the key')
      expectHidden(got, llm.requests)
    },
  )

  test('is not in an outcome that ends in the middle of it', async () => {
    await scriptedProvider([reply(text(KEY.slice(0, -1)), disconnect()), stall()])
    const { llm, post } = await startRelay(live)

    await post({ stream: true })
      .then((response) => response.text())
      .catch(() => {})

    expect(llm.requests[0].outcome.text).toBe('***')
  })

  test('follows no redirect', async () => {
    const elsewhere = await rawProvider((response) => response.end('{}'))
    await rawProvider((response) => response.writeHead(307, { location: elsewhere.url }).end())
    const { llm, post } = await startRelay(live)

    await post({ max_tokens: 9 }, '/v1/messages')

    expect(llm.verify).toThrow('redirects (HTTP 307)')
    expect(elsewhere.seen).toEqual([])
  })
})
