// What a step can set, as each vendor's own client reads it.
import { once } from 'node:events'
import { connect } from 'node:net'
import { describe, expect, test } from 'vitest'
import { disconnect, gate, httpError, refusal, repeat, reply, text, toolCall, when } from '../index.ts'
import { ASK, setUpVendors } from '../testing/vendors.ts'

describe.for([true, false])('stream: %s', (stream) => {
  const start = async (script, options) => {
    const vendors = await setUpVendors(script, options)
    const { client, claude, gemini } = vendors
    const { completions } = client.chat
    return {
      ...vendors,
      chat: (more) =>
        stream
          ? completions.stream({ ...ASK.chat, stream_options: { include_usage: true }, ...more }).finalChatCompletion()
          : completions.create({ ...ASK.chat, ...more }),
      respond: (more) =>
        stream
          ? client.responses.stream({ ...ASK.responses, ...more }).finalResponse()
          : client.responses.create({ ...ASK.responses, ...more }),
      message: () => (stream ? claude.messages.stream(ASK.claude).finalMessage() : claude.messages.create(ASK.claude)),
      generate: async (config) =>
        stream
          ? Array.fromAsync(await gemini.generateContentStream({ ...ASK.gemini, config }))
          : [await gemini.generateContent({ ...ASK.gemini, config })],
    }
  }

  test('cached tokens', async () => {
    const usage = { input: 1000, output: 5, cacheRead: 600, cacheWrite: 300 }
    const { chat, respond, message, generate } = await start([repeat(text('hi', { usage }))])
    const details = { cached_tokens: 600, cache_write_tokens: 300 }

    expect((await chat()).usage).toMatchObject({ prompt_tokens: 1000, prompt_tokens_details: details })
    expect((await respond()).usage).toMatchObject({ total_tokens: 1005, input_tokens_details: details })
    expect((await message()).usage).toMatchObject({
      input_tokens: 100,
      cache_read_input_tokens: 600,
      cache_creation_input_tokens: 300,
    })
    expect((await generate()).at(-1).usageMetadata).toMatchObject({
      promptTokenCount: 1000,
      cachedContentTokenCount: 600,
    })
  })

  test('a refusal', async () => {
    const words = 'I cannot help with that request.'
    const { chat, respond, message, generate, llm } = await start([repeat(refusal(words))])

    expect((await chat()).choices[0].message).toMatchObject({ content: null, refusal: words })
    expect((await respond()).output).toMatchObject([{ content: [{ type: 'refusal', refusal: words }] }])
    expect(await message()).toMatchObject({ content: [], stop_reason: 'refusal', stop_details: { explanation: words } })
    expect((await generate()).at(-1).candidates[0].finishReason).toBe('SAFETY')
    expect(llm.requests.map(({ outcome }) => [outcome.refusal, outcome.text])).toEqual(
      Array(4).fill([words, undefined]),
    )
  })

  test('arguments that are not JSON', async () => {
    const broken = '{"path": "a.t'
    const { chat, respond, claude, generate, llm } = await start([
      repeat(toolCall('read', broken, { allowUnoffered: true })),
    ])

    expect((await chat()).choices[0].message.tool_calls[0].function.arguments).toBe(broken)
    expect((await respond()).output[0].arguments).toBe(broken)
    expect((await generate()).at(-1).candidates[0].finishReason).toBe('MALFORMED_FUNCTION_CALL')
    expect(llm.requests[0].outcome.toolCalls[0].args).toBe(broken)
    const answer = claude.messages.create({ ...ASK.claude, stream })
    if (stream) {
      expect((await Array.fromAsync(await answer)).map(({ delta }) => delta?.partial_json ?? '').join('')).toBe(broken)
    } else {
      await expect(answer).rejects.toThrow('failed in its script')
      expect(llm.verify).toThrow('only in a stream')
    }
  })

  test.for(['*** Begin Patch\n{}', { input: '*** Begin Patch\n{}' }])('a free-form call from %j', async (args) => {
    const { chat, respond, llm } = await start([repeat(toolCall('patch', args))], { strict: true })
    const call = { name: 'patch', input: '*** Begin Patch\n{}' }

    const { choices } = await chat({ tools: [{ type: 'custom', custom: { name: 'patch' } }] })
    const { output } = await respond({ tools: [{ type: 'custom', name: 'patch' }] })

    expect(choices[0].message.tool_calls).toMatchObject([{ type: 'custom', custom: call }])
    expect(output).toMatchObject([{ type: 'custom_tool_call', ...call }])
    expect(llm.requests[1].outcome.toolCalls).toEqual([{ id: 'call_2', name: 'patch', args: call.input }])
  })

  test('several choices, with log probabilities', async () => {
    const { chat, respond, generate } = await start([repeat(text('abcdef'))], { chunkSize: 4 })
    const logprobs = ['abcd', 'ef'].map((token) => ({ token, logprob: 0, top_logprobs: [{ token }] }))
    const choice = { message: { content: 'abcdef' }, logprobs: { content: logprobs }, finish_reason: 'stop' }

    expect((await chat({ n: 2, logprobs: true, top_logprobs: 1 })).choices).toMatchObject([choice, choice])
    const { output } = await respond({ include: ['message.output_text.logprobs'], top_logprobs: 1 })
    expect(output[0].content[0].logprobs).toMatchObject(logprobs)
    const [{ candidates }] = await generate({ candidateCount: 2, responseLogprobs: true })
    expect(candidates.map(({ index, logprobsResult }) => [index, logprobsResult.chosenCandidates[0].token])).toEqual([
      [0, 'abcd'],
      [1, 'abcd'],
    ])
  })

  test('a round trip with the older `functions`', async () => {
    const { chat, llm } = await start([when('Go', toolCall('read', { path: 'a' }), text('done'))], { strict: true })
    const functions = [{ name: 'read', parameters: { type: 'object' } }]

    const [{ message, finish_reason }] = (await chat({ functions })).choices
    expect([message.function_call, finish_reason]).toEqual([
      { name: 'read', arguments: '{"path":"a"}' },
      'function_call',
    ])
    await chat({
      functions,
      messages: [...ASK.chat.messages, message, { role: 'function', name: 'read', content: 'ok' }],
    })

    expect(llm.requests[1]).toMatchObject({ toolResults: [{ name: 'read', text: 'ok' }], outcome: { text: 'done' } })
  })
})

test('a failed Responses stream numbers its events without a gap', async () => {
  const { post } = await setUpVendors([reply(text('Half'), httpError(400, { code: 'context_length_exceeded' }))])
  const body = await (await post({ ...ASK.responses, stream: true }, '/responses')).text()
  const events = [...body.matchAll(/^data: (.*)/gm)].map(([, json]) => JSON.parse(json))

  expect(events.map((event) => event.sequence_number)).toEqual([...events.keys()])
  expect(events.at(-1)).toMatchObject({
    type: 'response.failed',
    response: { error: { code: 'context_length_exceeded' } },
  })
})

test.for([
  [true, 'ECONNRESET'],
  [false, 'end'],
])('in mid-stream, reset: %s reaches the socket as %s', async ([reset, ending]) => {
  const seen = gate()
  const { llm } = await setUpVendors([reply(text('Half'), seen, disconnect({ reset }))])
  const body = JSON.stringify({ ...ASK.chat, stream: true })
  const socket = connect(Number(new URL(llm.url).port), '127.0.0.1')
  socket.write(`POST /chat/completions HTTP/1.1\r\nhost: a\r\ncontent-length: ${body.length}\r\n\r\n${body}`)
  socket.on('data', (data) => data.includes('Half') && seen.release())

  expect(
    await once(socket, 'end').then(
      () => 'end',
      ({ code }) => code,
    ),
  ).toBe(ending)
})

test('reply ids differ between mocks, and are the same in each run', async () => {
  const idsOf = async (name, words) => {
    const { client, claude, gemini } = await setUpVendors([repeat(text(words))], { name })
    const { id, output } = await client.responses.create(ASK.responses)
    const others = [await client.chat.completions.create(ASK.chat), await claude.messages.create(ASK.claude)]
    return [id, output[0].id, ...others.map((each) => each.id), (await gemini.generateContent(ASK.gemini)).responseId]
  }
  const ids = [
    await idsOf('planner', 'a'),
    await idsOf('reviewer', 'a'),
    await idsOf(undefined, 'a'),
    await idsOf(undefined, 'b'),
  ]

  expect(new Set(ids.flat()).size).toBe(20)
  expect(await idsOf('planner', 'b')).toEqual(ids[0])
})
