import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import { calcPrice } from '@pydantic/genai-prices'
import { execa } from 'execa'
import { expect, test, vi } from 'vitest'
import { disconnect, repeat, text } from '../../../mock-llm/index.ts'
import { formats } from '../../../mock-llm/internal.ts'
import { KEY, rawProvider, scriptedProvider, startRelay } from '../../../test/support/provider.ts'
import { loadPricer } from './prices.ts'
import { ResponseReader } from './response-reader.ts'

const readerOf = async (format) => new ResponseReader(await formats.find(({ name }) => name === format).loadLive(), KEY)
const stopped = { choices: [{ finish_reason: 'stop' }] }
const start = {
  type: 'message_start',
  message: {
    usage: { input_tokens: 10, cache_read_input_tokens: 60, cache_creation_input_tokens: 30, output_tokens: 1 },
  },
}

test.for([
  [
    'openai-chat',
    [stopped, { usage: { prompt_tokens: 100, completion_tokens: 7, prompt_tokens_details: { cached_tokens: 60 } } }],
    { cacheRead: 60 },
  ],
  [
    'openai-chat',
    [{ ...stopped, usage: { prompt_tokens: 100, completion_tokens: 7, prompt_cache_hit_tokens: 60 } }],
    { cacheRead: 60 },
  ],
  ['openai-chat', [{ ...stopped, usage: { prompt_tokens: 100, completion_tokens: 2, total_tokens: 107 } }], {}],
  ['openai-chat', [{ ...stopped, usage: { prompt_tokens: 100 } }], undefined],
  ['openai-chat', [{ choices: [], usage: { prompt_tokens: 100, completion_tokens: 1 } }], undefined],
  [
    'openai-responses',
    [
      {
        type: 'response.completed',
        response: {
          status: 'completed',
          usage: { input_tokens: 100, output_tokens: 7, input_tokens_details: { cached_tokens: 60 } },
        },
      },
    ],
    { cacheRead: 60 },
  ],
  [
    'anthropic-messages',
    [start, { type: 'message_delta', usage: { input_tokens: null, output_tokens: 7 } }],
    { cacheRead: 60, cacheWrite: 30 },
  ],
  ['anthropic-messages', [start], undefined],
  [
    'gemini',
    [
      {
        candidates: [{ finishReason: 'STOP' }],
        usageMetadata: {
          promptTokenCount: 100,
          candidatesTokenCount: 2,
          thoughtsTokenCount: 5,
          cachedContentTokenCount: 60,
        },
      },
    ],
    { cacheRead: 60 },
  ],
])('the usage of %s is read, or left unknown (%#)', async ([format, events, cache]) => {
  const reader = await readerOf(format)
  const stream = `: ping\r\n\r\ndata: null\n\n${events.map((event) => `data: ${JSON.stringify(event)}\r\n\r\n`).join('')}`

  const passed = [...stream].map((character) => reader.stream(character)).join('') + reader.end()

  expect(passed).toBe(stream)
  expect(reader.reply.usage).toEqual(cache && { input: 100, output: 7, ...cache })
})

test('a prompt that Gemini blocks is a whole reply: a refusal, with its usage', async () => {
  const reader = await readerOf('gemini')

  reader.whole(JSON.stringify({ promptFeedback: { blockReason: 'OTHER' }, usageMetadata: { promptTokenCount: 9 } }))

  expect(reader.reply).toMatchObject({ isWhole: true, refusal: '', usage: { input: 9, output: 0 } })
})

test('a reply that a fallback model takes over is from that model, at an unknown cost', async () => {
  const reader = await readerOf('anthropic-messages')
  const events = [
    { ...start, message: { ...start.message, model: 'asked' } },
    { type: 'content_block_start', content_block: { type: 'fallback', to: { model: 'other' } } },
    { type: 'message_delta', usage: { output_tokens: 7 } },
  ]

  reader.stream(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''))

  expect([reader.reply.model, reader.reply.usage]).toEqual(['other', undefined])
})

test("prices are the user's or the package's, and never those of a similar model or another server", async () => {
  const usage = { input: 1000, output: 100, cacheRead: 400 }
  const cost = async (live, answered) => (await loadPricer(live))(usage, answered)
  const model = 'claude-sonnet-4-5'
  const listed = calcPrice({ input_tokens: 1000, output_tokens: 100, cache_read_tokens: 400 }, model).total_price

  expect(await cost({ model })).toBe(listed)
  expect(await cost({ model, prices: { input: 2, output: 10, cacheRead: 1 } })).toBe(0.0026)
  expect(await cost({ model }, 'claude-unheard-of')).toBeUndefined()
  expect(await cost({ model, baseUrl: 'http://127.0.0.1:1' })).toBeUndefined()
})

// Each reply costs $1.
const live = { model: 'real', prices: { input: 0, output: 1e6 } }

test('a budget stops the request after it is used up, and later agents too', async () => {
  const { provider } = await scriptedProvider([repeat(text('ok'))])
  vi.stubEnv('TROUPE_LIVE_BUDGET', '2')
  const { llm, post } = await startRelay({ ...live, budget: 100 })

  expect([(await post()).status, (await post()).status, (await post()).status]).toEqual([200, 200, 400])

  expect(provider.requests).toHaveLength(2)
  expect(llm.verify).toThrow('The budget of $2.00 is used up: the run has spent $2.00')
  await expect(startRelay(live)).rejects.toThrow('is used up')
})

const statusesOf = async (count, post) =>
  (await Promise.all(Array.from({ length: count }, () => post()))).map(({ status }) => status)

test('a run has $5 by default, and requests that are sent at once cannot get past that', async () => {
  const { provider } = await scriptedProvider([repeat(text('ok'))])
  const { llm, post } = await startRelay(live)

  await statusesOf(12, post)

  expect(provider.requests).toHaveLength(5)
  expect(llm.verify).toThrow(/\$5.00 is used up.*TROUPE_LIVE_BUDGET sets another/)
})

test('requests that the budget has room for are open at the same time', async () => {
  const open = []
  await rawProvider((response) => {
    if (open.push(response) === 3) for (const each of open) each.end('{}')
  })
  const { post } = await startRelay({ model: 'real', prices: { input: 3, output: 15 } })

  expect(await statusesOf(3, () => post({ max_tokens: 64_000 }))).toEqual([200, 200, 200])
})

const replyOf = (tokens) =>
  JSON.stringify({
    choices: [{ message: { content: 'hi' }, finish_reason: 'stop' }],
    usage: { prompt_tokens: 1, completion_tokens: tokens },
  })

// A million tokens cost $10. The provider takes its time, so that requests which may leave together do.
test.for([
  ['with no limit go one by one', { budget: 1, tokens: 120_000, body: {} }, 1],
  ['with a high limit go one by one', { budget: 5, tokens: 300_000, body: { max_tokens: 300_000 } }, 2],
  ['for several replies go one by one', { budget: 5, tokens: 300_000, body: { max_tokens: 100_000, n: 3 } }, 2],
  ['reserve what the dearest has cost', { budget: 7, tokens: 300_000, body: { max_tokens: 9 }, first: true }, 3],
])('parallel requests that could overrun the budget %s', async ([, { budget, tokens, body, first }, count]) => {
  const { seen } = await rawProvider((response) => setTimeout(() => response.end(replyOf(tokens)), 30))
  const { llm, post } = await startRelay({ model: 'real', prices: { input: 0, output: 10 }, budget })
  if (first) await (await post(body)).text()

  await statusesOf(20, () => post(body))

  expect(seen).toHaveLength(count)
  expect(llm.verify).toThrow('is used up')
})

test('an agent that does not read its reply holds no other back', async () => {
  const long = `${`: ${'x'.repeat(60_000)}\n\n`.repeat(150)}data: ${replyOf(1)}\n\n`
  const { seen } = await rawProvider((response) =>
    response.setHeader('content-type', 'text/event-stream').end(seen.length > 1 ? '' : long),
  )
  const [frozen, other] = [await startRelay(live), await startRelay(live)]

  const unread = await frozen.post({ stream: true })

  expect((await other.post()).status).toBe(200)
  await unread.body.cancel()
})

test('the last reply fails the test if it overruns the budget', async () => {
  await scriptedProvider([text('ok')])
  const { llm, post } = await startRelay({ ...live, budget: 0.5 })

  await (await post()).text()

  expect(llm.verify).toThrow('The budget of $0.50 is used up and overrun: the run has spent $1.00')
})

test.for([
  [undefined, 20],
  ['3', 3],
])('with TROUPE_LIVE_MAX_UNKNOWN=%s, a model without a price gets %i requests', async ([given, count]) => {
  const { provider } = await scriptedProvider([repeat(text('ok'))])
  vi.stubEnv('TROUPE_LIVE_MAX_UNKNOWN', given)
  const { llm, post } = await startRelay({ model: 'real' })

  await statusesOf(25, post)

  expect(provider.requests).toHaveLength(count)
  expect(llm.verify).toThrow(`the cost of ${count} of the run's requests is unknown`)
})

test('a file that is not a ledger is not added to', async () => {
  const { ledger } = await scriptedProvider([])
  writeFileSync(ledger, '{"name":"mine"}\n')

  await expect(startRelay(live)).rejects.toThrow('is not a ledger')
  expect(readFileSync(ledger, 'utf8')).toBe('{"name":"mine"}\n')
})

test.for([
  ['a reply that broke off', ({ post }) => post()],
  ['a damaged line', ({ ledger }) => appendFileSync(ledger, '{"version":1,"ty\n')],
  [
    'a process that died with a request open',
    async ({ ledger }) => {
      const child = execa(process.execPath, ['-e', ''])
      await child
      appendFileSync(ledger, `${JSON.stringify({ version: 1, type: 'sent', id: 'x', pid: child.pid })}\n`)
    },
  ],
])('a budget fails closed after %s', async ([, cause]) => {
  const { ledger } = await scriptedProvider([disconnect(), repeat(text('ok'))])
  const { llm, post } = await startRelay({ ...live, budget: 100 })

  await cause({ post, ledger })
  await post()

  expect(llm.verify).toThrow("the cost of 1 of the run's requests is unknown")
})

test('nothing is sent without a price for a budget, with a budget that is no amount, or without a ledger', async () => {
  const { provider, ledger } = await scriptedProvider([])
  await expect(startRelay({ model: 'real', budget: 1 })).rejects.toThrow("no known price for 'real'")

  appendFileSync(ledger, '')
  vi.stubEnv('TROUPE_LIVE_LEDGER', `${ledger}/inside-a-file`)
  const { llm, post } = await startRelay(live)
  await post()
  expect(llm.verify).toThrow('The ledger cannot be written')

  vi.stubEnv('TROUPE_LIVE_BUDGET', '2,50')
  await expect(startRelay(live)).rejects.toThrow('TROUPE_LIVE_BUDGET must be US dollars')
  expect(provider.requests).toEqual([])
})
