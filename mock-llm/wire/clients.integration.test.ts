import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { disconnect, fault, gate, httpError, reasoning, reply, stall, startMockLlm, text, toolCall } from '../index.ts'
import { setUp } from '../testing/client.ts'
import { KEY, READ, resultOf, SYSTEM } from '../testing/clients/driver.ts'
import { clients } from '../testing/clients/index.ts'

const OVERFLOWS = {
  'openai-chat': /maximum context length is \d+ tokens/,
  'openai-responses': /exceeds the context window/,
  'anthropic-messages': /prompt is too long: \d+ tokens > \d+ maximum/,
  gemini: /input token count .* exceeds the maximum/,
}

describe.each(clients)('$name, stream: $stream', ({ name, open, format, finishes, stream }) => {
  const start = async (script, options = {}, maxRetries = 0) => {
    const harness = await setUp(script, options)
    return { ...harness, chat: open({ url: harness.llm.url, stream, maxRetries }) }
  }
  const read = (path) => ({ name: 'read', args: { path } })

  test.each([
    ['text', text('Hello, wide world 🌍!'), { text: 'Hello, wide world 🌍!' }],
    ['empty text', text(''), {}],
    ['no parts', fault.empty(), {}],
    ['a cut-off', fault.length(text('Once upon')), { text: 'Once upon', finish: finishes.length }],
    ['reasoning', reasoning('Let me think about it'), { reasoning: 'Let me think about it' }],
    ['a tool call', toolCall('read', { path: 'a' }), { toolCalls: [read('a')], finish: finishes.toolCalls }],
    [
      'several parts',
      reply(reasoning('h'), reasoning('m'), text('a'), toolCall('read', { path: 'a' }), text('b'), toolCall('read')),
      { reasoning: 'hm', text: 'ab', toolCalls: [read('a'), { name: 'read', args: {} }], finish: finishes.toolCalls },
    ],
  ])('%s', async (_, step, expected) => {
    const { chat } = await start([step])
    const nothing = { text: '', reasoning: '', toolCalls: [], finish: finishes.stop }
    expect(await chat.send('go')).toMatchObject({ ...nothing, ...expected })
  })

  test('a tool round trip is recorded in neutral form', async () => {
    const calls = [toolCall('read', { path: 'a' }), toolCall('read', { path: 'b' })]
    const { chat, llm } = await start([reply(reasoning('hm'), text('Looking'), ...calls), text('All done')])
    const { toolCalls } = await chat.send('go')
    const { text: answer, usage } = await chat.send(toolCalls)

    expect([answer, usage[0] > 20, usage[1]]).toEqual(['All done', true, 2])
    expect(llm.requests[1]).toMatchObject({ format, stream, model: 'm', system: SYSTEM, tools: [READ], text: '' })
    expect(llm.requests[1].messages).toEqual([
      { role: 'user', text: 'go' },
      { role: 'assistant', text: 'Looking', reasoning: 'hm', toolCalls: llm.requests[0].outcome.toolCalls },
      ...toolCalls.map((call) => ({ role: 'tool', callId: call.id, name: 'read', text: resultOf(call) })),
    ])
    expect(JSON.stringify(llm.requests)).not.toContain(KEY)
    llm.verify()
  })

  test('httpError', async () => {
    const { chat } = await start([httpError(429, { message: 'Slow down' })])
    const error = await chat.send('go').catch((thrown) => thrown)
    expect([error.status ?? error.statusCode, error.message]).toEqual([429, expect.stringContaining('Slow down')])
  })

  test('a step sets the usage', async () => {
    const { chat, llm } = await start([
      reply(text('a'), toolCall('read', {}, { usage: { input: 150_000, output: 7 } })),
    ])
    expect((await chat.send('go')).usage).toEqual([150_000, 7])
    expect(llm.requests[0].outcome.usage).toEqual({ input: 150_000, output: 7 })
  })

  // The Vercel SDK passes over the bare JSON in which Google sends such an error.
  test.skipIf(stream && name === 'vercel gemini')('an error after the start of a reply', async () => {
    const seen = gate()
    const { chat, firstOutcome } = await start([reply(text('Half'), seen, httpError(503, { message: 'Overloaded' }))])
    if (!stream) seen.release()
    const error = await chat.send('go', { onText: (delta) => delta && seen.release() }).catch((thrown) => thrown)
    expect(error.message ?? error.error?.message).toContain('Overloaded')
    expect(await firstOutcome).toMatchObject({ status: 'error', httpStatus: stream ? 200 : 503 })
  })

  test('a context overflow is in the words of the provider', async () => {
    const { chat } = await start([fault.contextOverflow()])
    await expect(chat.send('go')).rejects.toThrow(OVERFLOWS[format])
  })

  test('a gate in mid-stream', async () => {
    const busy = gate()
    const { chat, llm } = await start([reply(text('Half'), busy, text(' done'))])
    const first = Promise.withResolvers()
    const turn = chat.send('go', { onText: (delta) => delta && first.resolve(delta) })
    await busy.arrived
    if (stream) expect(await first.promise).toBe('Half')
    expect(llm.requests[0].outcome).toBeUndefined()
    busy.release()
    expect((await turn).text).toBe('Half done')
  })

  test.each([undefined, 2])('disconnect after %s chunks', async (afterChunks) => {
    const { chat, firstOutcome } = await start([disconnect({ afterChunks })])
    await expect(chat.send('go')).rejects.toThrow()
    expect((await firstOutcome).status).toBe('disconnected')
  })

  test('a stall that the client aborts', async () => {
    const busy = gate(stall())
    const { chat, firstOutcome } = await start([busy])
    const controller = new AbortController()
    const turn = chat.send('go', { signal: controller.signal })
    await busy.arrived
    busy.release()
    controller.abort()
    await expect(turn).rejects.toThrow(/abort/i)
    expect((await firstOutcome).status).toBe('aborted')
  })

  test('an unscripted request is not retried', async () => {
    const { chat, llm } = await start([], {}, 2)
    await expect(chat.send('go')).rejects.toThrow('has no step')
    expect(llm.requests).toHaveLength(1)
  })

  test('a result without its call is rejected', async () => {
    const { chat, llm } = await start([text('hi'), text('never')])
    await chat.send('go')
    await expect(chat.send([{ id: 'ghost', ...read('a') }])).rejects.toThrow('no such tool call')
    expect(llm.requests[1].outcome.status).toBe('rejected')
  })

  test('any text, arguments and chunk size come out as scripted', async () => {
    const awkward = fc.constantFrom('\n\n', '\r', 'data: ', '"', '\\', '\u2028', '\ufeff', '👩‍👩‍👧')
    const string = fc.string({ unit: fc.oneof(fc.string({ unit: 'binary', maxLength: 2 }), awkward), minLength: 1 })
    const value = fc.oneof(string, fc.integer(), fc.boolean(), fc.constant(null), fc.array(string, { maxLength: 2 }))
    const object = fc.dictionary(string, value, { maxKeys: 3, noNullPrototype: true })
    const property = fc.asyncProperty(
      string,
      string,
      object,
      fc.integer({ min: 1, max: 20 }),
      async (thought, said, args, chunkSize) => {
        const script = [reply(reasoning(thought), text(said), toolCall('read', args))]
        await using llm = await startMockLlm({ script, chunkSize })
        const deltas = []
        const seen = await open({ url: llm.url, stream, maxRetries: 0 }).send('go', {
          onText: (delta) => deltas.push(delta),
        })
        expect([seen.reasoning, seen.text, seen.toolCalls.map((call) => call.args)]).toEqual([thought, said, [args]])
        expect(deltas.join('')).toBe(stream ? said : '')
        expect(deltas.filter((delta) => !delta.isWellFormed() || [...delta].length > chunkSize)).toEqual([])
      },
    )
    await fc.assert(property, { seed: 3, numRuns: 10 })
  })
})
