import { expect, test } from 'vitest'
import { httpError, type LlmRequest, repeat, type Script, text, when } from '../index.ts'
import {
  afterTools,
  calling,
  type Message,
  result,
  setUp,
  uncheckedToolCall as toolCall,
  user,
} from '../testing/client.ts'

test('each mock goes through a shared script in order, from the start', async () => {
  const script: Script = [text('one'), text('two')]
  const [a, b] = [await setUp(script), await setUp(script)]
  expect([await a.ask('x'), await b.ask('x'), await a.ask('x')]).toEqual(['one', 'one', 'two'])
  expect(a.llm.unusedSteps()).toEqual([])
  expect(b.llm.unusedSteps()).toEqual(["script[1] text('two')"])
})

test('a step can be computed from the request', async () => {
  const { ask } = await setUp([(request) => text(request.text.toUpperCase()), async ({ index }) => text(`#${index}`)])
  expect([await ask('hi'), await ask('hi')]).toEqual(['HI', '#1'])
})

test('steps added while it runs continue the script', async () => {
  const { llm, ask } = await setUp([text('one')])
  await ask('x')
  llm.add(text('two'))
  expect(await ask('x')).toBe('two')
  expect(llm.requests[1]?.outcome?.step).toBe("script[1] text('two')")
})

const system: Message = { role: 'system', content: 'You review code.' }
const withResult = (content: string): Message[] => [user('x'), calling('a'), result('a', content)]

test.each<[Parameters<typeof when>[0], Message[], Record<string, string>?]>([
  ['needle', [user('a needle here')]],
  [/^ne+dle$/g, [user('needle')]],
  [{ text: (value) => value.length === 3 }, [user('abc')]],
  [{ toolResult: 'ENOENT' }, withResult('Error: ENOENT')],
  [{ system: 'review' }, [system, user('x')]],
  [{ model: 'm', text: 'y' }, [user('y')]],
  [{ session: 's' }, [user('x')], { 'x-deepseek-harness-session-id': 's' }],
  [{ headers: { 'X-Role': /^lead/ } }, [user('x')], { 'x-role': 'leader' }],
  [(request) => request.messages.length === 1, [user('x')]],
])('when(%o) takes only the requests that match', async (match, messages, headers) => {
  const { ask } = await setUp([repeat(text('other')), when(match, text('first'), text('second'))])
  const earlierTurn: Message[] = [user('needle'), { role: 'assistant', content: 'y' }, user('x')]
  expect(await ask(earlierTurn, { headers: { 'x-deepseek-harness-session-id': 's2' } })).toBe('other')
  for (const answer of ['first', 'second', 'other']) expect(await ask(messages, { headers })).toBe(answer)
})

test('a match on another model does not fire', async () => {
  const { ask } = await setUp([when({ model: 'big' }, text('big')), text('small')])
  expect(await ask('x')).toBe('small')
})

test('interleaved conversations each follow their own when(), through tool results and retries', async () => {
  const { llm, send, ask } = await setUp([
    when('task A', toolCall('a'), httpError(500), text('A done')),
    when('task B', toolCall('b'), text('B done')),
    text('parent done'),
  ])
  const [a, b] = [afterTools('task A', await send('task A')), afterTools('task B', await send('task B'))]
  await expect(ask(a)).rejects.toThrow('500')
  expect([await ask(b), await ask('parent'), await ask(a)]).toEqual(['B done', 'parent done', 'A done'])
  llm.verify()
})

test('two conversations with one prompt get a when() each', async () => {
  const { send, ask } = await setUp([when('go', toolCall('a'), text('A')), when('go', toolCall('b'), text('B'))])
  const [first, second] = [await send('go'), await send('go')]
  expect([await ask(afterTools('go', second)), await ask(afterTools('go', first))]).toEqual(['B', 'A'])
})

test('a nested when() branches on the tool result', async () => {
  const { llm, send, ask } = await setUp([
    when('go', toolCall('a'), when({ toolResult: 'bad' }, text('sorry')), when({ toolResult: 'good' }, text('fine'))),
  ])
  expect(await ask(afterTools('go', await send('go'), 'good'))).toBe('fine')
  expect(llm.unusedSteps()).toEqual(["script[0] when('go')[1] when({ toolResult: 'bad' })[0] text('sorry')"])
})

test('an endlessly repeated tool call does not answer its own result', async () => {
  const { send, ask } = await setUp([when('weather', repeat(toolCall('forecast'))), repeat(text('sunny'))])
  expect(await ask(afterTools('weather', await send('weather')))).toBe('sunny')
  expect(await ask(afterTools('weather', await send('weather')))).toBe('sunny')
})

test('repeat() is unused until it has fired as often as it says', async () => {
  const { llm, ask } = await setUp([
    when('never', repeat(text('x'), { optional: true })),
    repeat(text('a'), { times: 2 }),
    repeat(text('b')),
  ])
  await ask('x')
  expect(llm.unusedSteps()).toEqual([
    "script[1] repeat(text('a'), { times: 2 }), used 1 of 2 times",
    "script[2] repeat(text('b'))",
  ])
  expect([await ask('x'), await ask('x'), await ask('x')]).toEqual(['a', 'b', 'b'])
  expect(llm.unusedSteps()).toEqual([])
})

const sideRequest = ({ headers }: LlmRequest): string | undefined => headers['x-side']
const side = (kind: string) => ({ headers: { 'x-side': kind } })

test('a side request takes no ordinary step, even one that matches', async () => {
  const script = [when('hi', toolCall('a'), text('routed')), when(() => true, text('any')), text('plain')]
  const { llm, send, ask } = await setUp(script, { sideRequest, sideReplies: { compaction: '## Objective' } })
  expect(await ask('hi', side('title'))).toBe('Test session')
  expect(await ask(afterTools('hi', await send('hi')), side('compaction'))).toBe('## Objective')
  expect(llm.unusedSteps()).toHaveLength(3)
  expect(llm.requests[0]).toMatchObject({ side: 'title', outcome: { step: 'default title reply' } })
})

test('a scripted side reply goes to that kind only, once', async () => {
  const { ask } = await setUp([when({ side: 'title' }, text('My title')), text('plain')], { sideRequest })
  expect(await ask('hi')).toBe('plain')
  expect(await ask('hi', side('summary'))).toContain('The conversation so far')
  expect([await ask('hi', side('title')), await ask('hi', side('title'))]).toEqual(['My title', 'Test session'])
})

test("a host's boilerplate is no part of the newest text, and the adapter names the session", async () => {
  const { llm, ask } = await setUp([when({ text: /^hi$/, session: 'model m' }, text('matched'))], {
    ignoreMessage: (message) => message.text.startsWith('Current runtime context'),
    sessionOf: ({ model }) => `model ${model}`,
  })
  expect(await ask([user('hi'), user('Current runtime context: ...')])).toBe('matched')
  expect(llm.requests[0]?.messages).toHaveLength(2)
})

test('boilerplate inside a message is left out of the text, and stays in the message', async () => {
  const { llm, ask } = await setUp([when({ text: /^hi$/ }, text('matched'))], { ignoreText: /<note>.*?<\/note>/g })
  expect(await ask('<note>a</note>hi<note>b</note>')).toBe('matched')
  expect(llm.requests[0]?.messages[0]?.text).toBe('<note>a</note>hi<note>b</note>')
})

test.each([
  ['a', 'b', 'main'],
  ['main', 'b', 'a'],
])('tool-call ids do not depend on sessions arriving as %s, %s, %s', async (...order) => {
  const { send } = await setUp([when('one a', toolCall('read')), when('one b', toolCall('read')), toolCall('read')])
  const ids: Record<string, string | undefined> = {}
  for (const name of order) ids[name] = (await send(`one ${name}`)).tool_calls?.[0]?.id
  expect(ids).toEqual({ a: 'call_w1_1', b: 'call_w2_1', main: 'call_1' })
})

test.for([
  [{ 'x-opencode-session-id': 's' }, 's'],
  [{ 'x-parent-session-id': 'p', 'x-my-parent-session-id': 'p', 'x-my-session-id': 's' }, 's'],
  [{ 'mcp-session-id': 'other' }, undefined],
])('by default, the headers %j name the session %s', async ([headers, session]) => {
  const { llm, ask } = await setUp([text('hi')])
  await ask('hi', { headers })
  expect(llm.requests[0]?.session).toBe(session)
})
