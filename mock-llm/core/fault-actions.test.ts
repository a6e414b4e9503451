import { expect, test } from 'vitest'
import { fault, gate, httpError, reasoning, repeat, reply, stall, startMockLlm, text } from '../index.ts'
import { chat, setUp, uncheckedToolCall as toolCall } from '../testing/client.ts'

const streamed = { ...chat('hi'), stream: true }

test.each([true, false])('contextOverflow is a 400 with its code (stream: %s)', async (stream) => {
  const { post, firstOutcome } = await setUp([fault.contextOverflow()])
  const response = await post({ ...chat('hi'), stream })
  expect([response.status, await response.json()]).toMatchObject([400, { error: { code: 'context_length_exceeded' } }])
  expect(await firstOutcome).toMatchObject({ status: 'error', faults: ['contextOverflow'] })
})

test('unterminated ends cleanly, without the closing frames or the rest of the body', async () => {
  const { post, firstOutcome } = await setUp([fault.unterminated(text('half')), fault.unterminated()])
  const frames = await (await post(streamed)).text()
  expect(frames).toContain('"content":"half"')
  expect(frames).not.toMatch(/\[DONE\]|"stop"/)
  expect(await firstOutcome).toMatchObject({ step: "script[0] fault.unterminated(text('half'))", text: 'half' })
  await expect((await post(chat('hi'))).json()).rejects.toThrow(SyntaxError)
})

test('malformedJson breaks the parser, not the framing', async () => {
  const { post, firstOutcome } = await setUp([repeat(fault.malformedJson())])
  const lines = (await (await post(streamed)).text()).split('\n\n')
  expect(() => JSON.parse(String(lines[1]).slice('data: '.length))).toThrow(SyntaxError)
  expect(lines.at(-2)).toBe('data: [DONE]')
  expect((await firstOutcome).text).toBeUndefined()
  await expect((await post(chat('hi'))).json()).rejects.toThrow(SyntaxError)
})

test.each([
  [fault.empty(), 'stop', ''],
  [fault.length(text('cut o')), 'length', 'cut o'],
  [fault.length(() => toolCall('read')), 'length', ''],
])('%o finishes with %s', async (step, reason, content) => {
  const { client } = await setUp([step, step])
  const whole = await client.chat.completions.create(chat('hi'))
  for (const { choices } of [whole, await client.chat.completions.stream(chat('hi')).finalChatCompletion()]) {
    expect([choices[0]?.finish_reason, choices[0]?.message.content ?? '']).toEqual([reason, content])
  }
})

test.each([true, false])('contentType changes only that header (stream: %s)', async (stream) => {
  const { post } = await setUp([fault.contentType('text/html', text('fine'))])
  const response = await post({ ...chat('hi'), stream })
  expect(response.headers.get('content-type')).toBe('text/html')
  expect(await response.text()).toContain('"content":"fine"')
})

test.each([
  [{ firstTokenMs: 80 }, text('hi')],
  [{ firstTokenMs: 80 }, httpError(500)],
  [{ tokensPerSecond: 100 }, text('x'.repeat(32))],
  [{ tokensPerSecond: 100 }, toolCall('read', { path: 'x'.repeat(21) })],
])('slow(%o, %o) takes its time, streamed or not', async (options, step) => {
  const { post } = await setUp([text('warm up'), repeat(fault.slow(options, step))])
  await post(streamed)
  for (const stream of [true, false]) {
    const start = performance.now()
    await (await post({ ...chat('hi'), stream })).text()
    // Each timer may fire up to a millisecond early.
    expect(performance.now() - start).toBeGreaterThan(75)
  }
})

test('wrappers combine, and a paced reply arrives whole', async () => {
  const step = reply(reasoning('r'.repeat(40)), text('t'.repeat(40)), toolCall('read', { path: 'p'.repeat(40) }))
  const { send, firstOutcome } = await setUp([fault.slow({ tokensPerSecond: 50_000 }, fault.length(step))])
  expect((await send('hi')).content).toBe('t'.repeat(40))
  expect(await firstOutcome).toMatchObject({
    faults: ['slow', 'length'],
    reasoning: 'r'.repeat(40),
    text: 't'.repeat(40),
    toolCalls: [{ name: 'read' }],
  })
})

test('an abort in a paced stream records only the text that was sent', async () => {
  const step = fault.slow({ tokensPerSecond: 200 }, text('x'.repeat(100_000)))
  const { client, firstOutcome } = await setUp([step])
  const stream = client.chat.completions.stream(chat('hi'))
  await expect(stream.once('content', () => stream.abort()).done()).rejects.toThrow('aborted')
  expect(await firstOutcome).toMatchObject({ status: 'aborted', text: expect.stringMatching(/^x{16,50000}$/) })
})

test('a slow stream opens at once, and close() ends its timer', async () => {
  const timers = () => process.getActiveResourcesInfo().filter((name) => name === 'Timeout').length
  const { llm, post, firstOutcome } = await setUp([fault.slow({ firstTokenMs: 3_600_000 }, text('late'))])
  await post(streamed)
  const before = timers()
  const closing = llm.close()
  expect(timers()).toBe(before - 1)
  await closing
  expect(await firstOutcome).toMatchObject({ status: 'closed', httpStatus: 200 })
})

test('a mix follows its weights and its seed, in every mock', async () => {
  const mixOf = (seed: number) => repeat(fault.mix({ seed }, [3, text('ok')], [1, httpError(500)]))
  const run = async (step) => {
    const { llm, post } = await setUp([step])
    for (let count = 0; count < 100; count++) await (await post(chat('hi'))).text()
    return llm.requests.map(({ outcome }) => outcome?.httpStatus)
  }
  const shared = mixOf(1)
  const [first, second, other] = await Promise.all([run(shared), run(shared), run(mixOf(2))])
  expect(second).toEqual(first)
  expect(other).not.toEqual(first)
  expect(Math.abs(first.filter((status) => status === 500).length - 25)).toBeLessThan(12)
})

test('the mock knows a gate inside faults', async () => {
  const held = gate(text('never'))
  await (await setUp([fault.mix({ seed: 1 }, [1, fault.length(held)])])).llm.close()
  await expect(held.arrived).rejects.toThrow('the gate in script[0]')
})

test('a computed step that its fault cannot change is a failure', async () => {
  const { llm, post } = await setUp([fault.unterminated(() => stall())])
  expect((await post(chat('hi'))).status).toBe(400)
  expect(llm.verify).toThrow('expected a step that fault.unterminated() can change, but got stall()')
})

test.each([
  ['Call it: fault.empty(...)', fault.empty],
  ['expected ms to be whole milliseconds', fault.refused({ ms: -1 })],
  ['script[0].step: expected a step', fault.length('hi' as never)],
  ['can change, but got httpError()', fault.length(gate(httpError(500)))],
  ['can change, but got fault.refused()', fault.contentType('text/html', fault.refused())],
  ['a content type in printable ASCII', fault.contentType('a\r\nb')],
  ['firstTokenMs or tokensPerSecond', fault.slow({}, text('hi'))],
  ['expected tokensPerSecond to be', fault.slow({ tokensPerSecond: 0 }, text('hi'))],
  ['script[0].step: expected a step', fault.slow({ firstTokenMs: 1 }, undefined as never)],
  ['expected a seed', fault.mix({} as never, [1, text('hi')])],
  ['expected seed to be an integer', fault.mix({ seed: 0.5 }, [1, text('hi')])],
  ['at least one [weight, step]', fault.mix({ seed: 1 })],
  ['choices[0]: expected [weight, step]', fault.mix({ seed: 1 }, text('hi') as never)],
  ['a weight above 0', fault.mix({ seed: 1 }, [0, text('hi')])],
  ['choices[0][1]: expected a step that answers one', fault.mix({ seed: 1 }, [1, repeat(text('hi')) as never])],
])('refuses a script: %s', async (message, step) => {
  await expect(startMockLlm({ script: [step] })).rejects.toThrow(message)
})
