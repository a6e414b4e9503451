import { describe, expect, test } from 'vitest'
import { type Gate, gate, repeat, reply, type Script, startMockLlm, text, when } from '../index.ts'
import { chat, setUp } from '../testing/client.ts'

const before = (held = gate()): [Gate, Script] => [held, [held, text('held')]]
const around = (held = gate(text('held'))): [Gate, Script] => [held, [held]]
const inside = (held = gate()): [Gate, Script] => [held, [reply(text('he'), held, text('ld'))]]
const routed = (held = gate(text('held'))): [Gate, Script] => [held, [when('first', repeat(held))]]
const computed = (held = gate(text('held'))): [Gate, Script] => [held, [() => held]]

test.each([before, around, inside, routed, computed])('%o holds one reply and no other', async (build) => {
  const [held, script] = build()
  const { client, ask } = await setUp([...script, text('free')])
  const answer = client.chat.completions.create(chat('first'))
  const request = await held.arrived
  expect(await ask('second')).toBe('free')
  expect(request.text).toBe('first')
  expect(request.outcome).toBeUndefined()
  held.release()
  expect((await answer).choices[0]?.message.content).toBe('held')
})

test('in mid-stream, the client has what comes before the gate', async () => {
  const [held, script] = inside()
  const { llm, client } = await setUp(script)
  const stream = client.chat.completions.stream(chat('hi'))
  expect(await new Promise((resolve) => stream.once('content', resolve))).toBe('he')
  expect(llm.requests[0]?.outcome).toBeUndefined()
  held.release()
  expect(await stream.finalContent()).toBe('held')
})

test('a gate that is released early lets the request pass', async () => {
  const [held, script] = before()
  held.release()
  expect(await (await setUp(script)).ask('hi')).toBe('held')
})

test('a held function runs after the release', async () => {
  let word = 'early'
  const held = gate(() => text(word))
  const answer = (await setUp([held])).ask('hi')
  await held.arrived
  word = 'late'
  held.release()
  expect(await answer).toBe('late')
})

test("a client's abort is recorded once, with what was sent, and spends the step", async () => {
  const [held, script] = inside()
  const { ask, events, firstOutcome } = await setUp([...script, text('next')])
  const controller = new AbortController()
  const answer = ask('hi', { signal: controller.signal })
  await held.arrived
  controller.abort()
  await expect(answer).rejects.toThrow('aborted')
  expect(await firstOutcome).toMatchObject({ status: 'aborted', text: 'he' })
  held.release()
  expect(await ask('hi')).toBe('next')
  expect(events.map(({ type }) => type)).toEqual(['request', 'response', 'request', 'response'])
})

test.each([before, around, inside, routed])('closing rejects the wait for %o', async (build) => {
  const [held, script] = build()
  await (await setUp(script, { name: 'worker' })).llm.close()
  await expect(held.arrived).rejects.toThrow('of worker was closed before a request reached the gate in script[0]')
})

test('closing rejects the wait for a gate in a function that never ran, begun before or after', async () => {
  const [early, late] = [gate(text('a')), gate(text('b'))]
  const { llm } = await setUp([() => early, () => late])
  const { arrived } = early
  await llm.close()
  await expect(arrived).rejects.toThrow('No function in its script returned it')
  await expect(late.arrived).rejects.toThrow('No function in its script returned it')
})

test('a gate in a function outlives an unrelated mock, and works again in a later one', async () => {
  const [held, script] = computed()
  for (const attempt of ['one', 'two']) {
    const [own, other] = [await setUp(script), await setUp([() => text('other')])]
    const { arrived } = held
    await other.llm.close()
    const answer = own.ask(attempt)
    expect((await arrived).text).toBe(attempt)
    held.release()
    await answer
    await own.llm.close()
  }
})

test('the signal rejects the wait with its reason, also for gates added later', async () => {
  const [early, late] = [gate(text('a')), gate(text('b'))]
  const controller = new AbortController()
  const { llm } = await setUp([early], { signal: controller.signal })
  controller.abort(new Error('worker died'))
  llm.add(late)
  await expect(early.arrived).rejects.toThrow('worker died')
  await expect(late.arrived).rejects.toThrow('worker died')
})

test('a gate that two mocks share outlives the first', async () => {
  const [held, script] = before()
  const [first, second] = [await setUp(script), await setUp(script)]
  await first.llm.close()
  held.release()
  await second.ask('to second')
  expect((await held.arrived).text).toBe('to second')
})

test('a retried test finds its gate shut again', async () => {
  const [held, script] = before()
  for (const attempt of ['one', 'two']) {
    const { llm, ask } = await setUp([...script, text('free')])
    const answer = ask(attempt)
    expect((await held.arrived).text).toBe(attempt)
    await ask('other')
    expect(llm.requests[0]?.outcome).toBeUndefined()
    held.release()
    await answer
    await llm.close()
  }
})

describe('a gate from outside the tests', () => {
  const [plain, hidden, unreached, lost] = ['plain', 'hidden', 'unreached', 'lost'].map((word) => gate(text(word)))
  const arrivedEarly = hidden.arrived

  test('is left alone by the mock of another test', async () => {
    await (await setUp([() => text('other'), unreached])).llm.close()
  })

  test.for([
    ['plain', plain, plain],
    ['hidden', hidden, () => hidden],
    ['unreached', unreached, unreached],
  ])('can then be waited for before its mock starts: %s', async ([word, held, step]) => {
    const arrived = held === hidden ? arrivedEarly : held.arrived
    const answer = (await setUp([step])).ask('hi')
    expect((await arrived).text).toBe('hi')
    held.release()
    expect(await answer).toBe(word)
  })

  test("is rejected when the test's own mock closes", async () => {
    const { llm } = await setUp([() => lost])
    const { arrived } = lost
    await llm.close()
    await expect(arrived).rejects.toThrow('No function in its script returned it')
  })
})

describe.concurrent('of two tests that run at once', () => {
  const held = gate(text('held'))
  const [started, waiting, closed] = [1, 2, 3].map(() => Promise.withResolvers<void>())

  test('one closes its mock', async () => {
    const llm = await startMockLlm({ script: [() => text('other')] })
    started.resolve()
    await waiting.promise
    await llm.close().then(closed.resolve)
  })

  test('and the other still gets to its gate', async ({ expect }) => {
    await started.promise
    const { arrived } = held
    waiting.resolve()
    await closed.promise
    await using llm = await startMockLlm({ script: [() => held] })
    held.release()
    await fetch(`${llm.url}/chat/completions`, { method: 'POST', body: JSON.stringify(chat('hi')) })
    expect((await arrived).text).toBe('hi')
  })
})

test.for(['before', 'after'])('a mock that never had the gate closes %s `arrived` is read', async (order) => {
  const [held, script] = around()
  const { llm } = await setUp([() => text('other')])
  if (order === 'before') await llm.close()
  const { arrived } = held
  await llm.close()
  held.release()

  expect(await (await setUp(script)).ask('hi')).toBe('held')
  expect((await arrived).text).toBe('hi')
})
