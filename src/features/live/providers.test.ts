import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect, onTestFinished, test, vi } from 'vitest'
import { reasoning, refusal, reply, text, toolCall } from '../../../mock-llm/index.ts'
import { KEY, rawProvider, scriptedProvider, startRelay } from '../../../test/support/provider.ts'
import { refusalsOf } from '../../../test/support/provider-rules.ts'
import { whyHostCannotWork } from './pairing.ts'

const CHAT = '/chat/completions'
const hi = { role: 'user', content: 'hi' }
const tools = [{ type: 'function', function: { name: 'read' } }]
const call = { id: 'a', type: 'function', function: { name: 'read', arguments: '{}' } }
const afterCall = [hi, { role: 'assistant', tool_calls: [call] }, { role: 'tool', tool_call_id: 'a', content: 'ok' }]
const forDeepSeek = { tools, thinking: { type: 'enabled' }, reasoning_effort: 'high', max_tokens: 256_000 }

async function sentFor(live, fields, path = CHAT) {
  const { seen } = await rawProvider((response) => response.end('{}'))
  const { post } = await startRelay(live)
  await post(fields, path)
  return seen[0]
}

test.for([
  ['openai', 'gpt-5.4', CHAT, forDeepSeek],
  ['openai', 'gpt-5.6-sol', CHAT, { tools }],
  ['anthropic', 'claude-sonnet-4-5', CHAT, forDeepSeek],
  ['anthropic', 'claude-opus-4-7', CHAT, { temperature: 0 }],
  [
    'anthropic',
    'claude-sonnet-5',
    '/v1/messages',
    { max_tokens: 32_000, thinking: { type: 'enabled', budget_tokens: 2000 } },
  ],
  ['google', 'gemini-2.5-pro', CHAT, { ...forDeepSeek, store: false }],
  ['google', 'gemini-3.5-flash', CHAT, { tools, messages: afterCall }],
])(
  '%s would refuse what a host means for another model than %s, and accepts it after the field rules',
  async ([provider, model, path, fields]) => {
    const { body } = await sentFor({ model }, fields, path)

    expect(refusalsOf(provider, path, { model, messages: [hi], ...fields })).not.toEqual([])
    expect(refusalsOf(provider, path, body)).toEqual([])
  },
)

const contents = [{ parts: [{ text: 'hi' }] }]
const GEMINI = '/v1beta/models/m:generateContent'

test.for([
  [
    { model: 'gpt-5.5', params: { max_completion_tokens: 9, 'text.verbosity': 'low' } },
    '/responses',
    { input: 'hi', text: { format: { type: 'text' } } },
    { max_output_tokens: 9, text: { format: { type: 'text' }, verbosity: 'low' } },
  ],
  [
    { model: 'gemini-2.5-pro', effort: 'low', params: { max_tokens: 9 } },
    GEMINI,
    { contents },
    { generationConfig: { maxOutputTokens: 9, thinkingConfig: { thinkingBudget: 1024 } } },
  ],
  [
    { model: 'claude-opus-5', effort: 'extreme' },
    '/v1/messages',
    { thinking: { type: 'disabled' } },
    { output_config: { effort: 'max' }, thinking: undefined },
  ],
  [
    { model: 'a/b', provider: 'openrouter', effort: 'low' },
    CHAT,
    { reasoning: { effort: 'medium' } },
    { reasoning: { effort: 'low' }, reasoning_effort: undefined },
  ],
])('%j is spelled as %s takes it', async ([live, path, fields, expected]) => {
  const { body } = await sentFor(live, fields, path)
  expect(Object.fromEntries(Object.keys(expected).map((name) => [name, body[name]]))).toEqual(expected)
})

const chatOnly = { format: 'openai-chat' }

test.for([
  [{ format: 'gemini' }, { model: 'gpt-5' }, 'The host speaks gemini, which openai does not'],
  [chatOnly, { model: 'claude-opus-5', effort: 'low' }, 'Anthropic ignores the effort'],
  [chatOnly, { model: 'gpt-5.4', effort: 'low' }, 'only with reasoning switched off'],
  [{ format: 'anthropic-messages' }, { model: 'claude-haiku-4-5', effort: 'low' }, 'has no setting for effort'],
  [{ ...chatOnly, providers: ['anthropic'] }, { model: 'claude-opus-5', effort: 'low' }, undefined],
  [{ ...chatOnly, providers: ['openai'] }, { model: 'gpt-5.4', effort: 'low' }, undefined],
  [{ format: 'gemini' }, { model: 'gpt-5', baseUrl: 'http://127.0.0.1:1' }, undefined],
])('a host with %j on %j is refused: %s', ([support, live, reason]) => {
  expect(whyHostCannotWork(support, live)).toEqual(reason && expect.stringContaining(reason))
})

test('an effort that the provider would ignore stops a request whose format was not known before', async () => {
  const { provider } = await scriptedProvider([])
  const { llm, post } = await startRelay({ model: 'claude-opus-5', effort: 'low' })

  await post()

  expect(llm.verify).toThrow('Anthropic ignores the effort')
  expect(provider.requests).toEqual([])
})

async function outcomeOf(live, answer, path = CHAT) {
  await rawProvider((response) => response.end(JSON.stringify(answer)))
  const { llm, post } = await startRelay(live)
  await post({}, path)
  return llm.requests[0].outcome.live
}

test.for([
  [{ cost: 0.25 }, 0.25],
  [{ cost: 0.25, is_byok: true, cost_details: { upstream_inference_cost: 5 } }, 5.25],
  [{}, 0.003],
])("OpenRouter's dated model with the usage %j costs %d", async ([more, cost]) => {
  const usage = { prompt_tokens: 1000, completion_tokens: 0, ...more }
  const answer = { model: 'anthropic/dated-name-20250929', choices: [{ finish_reason: 'stop' }], usage }

  expect((await outcomeOf({ provider: 'openrouter', model: 'anthropic/claude-sonnet-4.5' }, answer)).cost).toBeCloseTo(
    cost,
    6,
  )
})

test.for([
  ['compaction', { input: 1150, output: 30, cacheRead: 50 }],
  ['advisor_message', undefined],
])("with an iteration of the type %s, Anthropic's usage is %j", async ([type, expected]) => {
  const own = { input_tokens: 100, output_tokens: 10 }
  const iterations = [
    { type, input_tokens: 1000, output_tokens: 20, cache_read_input_tokens: 50 },
    { type: 'message', ...own },
  ]
  const answer = { type: 'message', content: [], usage: { ...own, iterations } }

  expect((await outcomeOf({ model: 'claude-opus-5' }, answer, '/v1/messages')).usage).toEqual(expected)
})

test.for([
  [CHAT, { tools: [{ type: 'custom', custom: { name: 'patch' } }] }],
  ['/responses', { input: 'hi', tools: [{ type: 'custom', name: 'patch' }] }],
  ['/v1/messages', {}],
  [GEMINI, { contents }],
])('from %s, a refusal and a free-form call are read as they were sent', async ([path, fields]) => {
  const steps = [
    refusal('No'),
    ...(fields.tools ? [reply(reasoning('hm'), toolCall('patch', '{"looks":"like JSON"}'))] : []),
  ]
  const { provider } = await scriptedProvider([...steps, ...steps])
  const { llm, post } = await startRelay({ model: 'real' })

  for (const stream of [true, false]) for (const _ of steps) await (await post({ ...fields, stream }, path)).text()

  const said = ({ requests }) => requests.map(({ outcome }) => [outcome.refusal, outcome.toolCalls])
  expect(said(llm)).toEqual(said(provider))
  expect(llm.requests[0].outcome.refusal).toBe('No')
})

test("a compaction goes to the provider's own route for it", async () => {
  const { provider } = await scriptedProvider([text('unused')])
  const { llm, post } = await startRelay({ model: 'real' })

  await post({ input: 'hi' }, '/v1/responses/compact')

  expect(provider.requests[0].path).toBe('/responses/compact')
  expect(llm.requests[0].outcome).toMatchObject({ status: 'replied', live: { usage: { input: expect.any(Number) } } })
})

test.for([
  ['', true],
  ['127.0.0.1', false],
])("with NO_PROXY='%s', an https provider is reached through HTTPS_PROXY: %s", async ([noProxy, isProxied]) => {
  const { url, server } = await rawProvider(() => {})
  const tunnels = []
  const proxy = createServer().on('connect', (request, socket) => {
    tunnels.push([request.url, JSON.stringify(request.headers).includes(KEY)])
    socket.end('HTTP/1.1 407 Proxy Authentication Required\r\ncontent-length: 0\r\n\r\n')
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void proxy.close())
  vi.stubEnv('TROUPE_LIVE_BASE_URL', url.replace('http', 'https'))
  for (const name of ['https_proxy', 'HTTPS_PROXY']) vi.stubEnv(name, `http://127.0.0.1:${proxy.address().port}`)
  for (const name of ['no_proxy', 'NO_PROXY']) vi.stubEnv(name, noProxy)
  const { llm, post } = await startRelay({ model: 'real' })

  await post()

  expect(tunnels).toEqual(isProxied ? [[`127.0.0.1:${server.address().port}`, false]] : [])
  // Without the proxy, TLS meets a server that speaks plain HTTP.
  expect(llm.verify).toThrow(isProxied ? 'the proxy refused the connection with HTTP 407' : /SSL|TLS/)
})
