import { expect, test } from 'vitest'
import { repeat, type Step, text, toolCall, when } from '../index.ts'
import { calling, chat, type Message, result, setUp, user } from '../testing/client.ts'

test('an unscripted request fails at once, is not retried, and shows the step to add', async () => {
  const { llm, ask, events } = await setUp([when('other', text('x'))], { name: 'planner' })
  await expect(ask('Greet the worker', { maxRetries: 2 })).rejects.toMatchObject({ status: 400 })
  expect(events.map(({ type }) => type)).toEqual(['request', 'failure', 'response'])
  expect(llm.requests[0]?.outcome).toEqual({ status: 'unscripted', httpStatus: 400 })
  expect(llm.verify).toThrowErrorMatchingInlineSnapshot(`
    [Error: The mock LLM of planner got a request that its script has no step for.

    requests[0]:  POST /v1/chat/completions, model 'm'
    User text:    'Greet the worker'
    Tools:        none

    Steps that are left, but do not match:
      script[0] when('other')[0] text('x')

    Add a step such as text('...') or when('Greet the worker', text('...')), or set allowUnscripted.]
  `)
})

test('after a tool call, the step to add matches on its result', async () => {
  const { llm, post } = await setUp([])
  await post(chat([user('go'), calling('a'), result('a', 'sent\nmore')]))
  expect(llm.verify).toThrow("Tool result:  read 'sent\\nmore'")
  expect(llm.verify).toThrow("when({ toolResult: 'sent' }, text('...'))")
})

test('allowUnscripted keeps the error but not the failure', async () => {
  const { llm, ask, events } = await setUp([], { allowUnscripted: true })
  await expect(ask('hi')).rejects.toMatchObject({ status: 400 })
  expect(events.map(({ type }) => type)).toEqual(['request', 'response'])
  llm.verify()
})

test('verify() lists unused steps, unless they are allowed', async () => {
  const script = [text('one'), toolCall('read', { path: 'a' })]
  const { llm, ask } = await setUp(script)
  await ask('hi')
  expect(llm.verify).toThrowErrorMatchingInlineSnapshot(`
    [Error: The mock LLM has 1 unused step.

    Unused:
      script[1] toolCall('read', { path: 'a' })

    The last turn was:
    requests[0]:  POST /v1/chat/completions, model 'm'
    User text:    'hi'
    Tools:        none

    Wait for the turn that takes them, remove them, or set allowUnusedSteps.]
  `)
  expect((await setUp(script, { allowUnusedSteps: true })).llm.verify).not.toThrow()
})

test('an agent that never called its mock gets that diagnosis, with what came instead', async () => {
  const { llm, post } = await setUp([text('one')], { name: 'worker' })
  expect((await post({}, '/v1/moderations?key=secret')).status).toBe(404)
  expect(llm.verify).toThrow('of worker has 1 unused step: the agent never called its mock')
  expect(llm.verify).toThrow('POST /v1/moderations?key=***: 404')
})

test('side requests alone are no turn', async () => {
  const { llm, ask } = await setUp([text('one')], { sideRequest: () => 'title' })
  await ask('hi')
  expect(llm.verify).toThrow('it got only side requests')
})

test.each<[string, Message[]]>([
  ["messages[1] is a result for 'a', but no such tool call", [user('go'), result('a')]],
  ["messages[3] is a result for 'a'", [user('go'), calling('a'), result('a'), result('a')]],
  ["no result for tool call 'b' (read) by the end", [user('go'), calling('a', 'b'), result('a')]],
  ["no result for tool call 'a' (read) before messages[2]", [user('go'), calling('a'), user('wait'), result('a')]],
])('rejects a conversation: %s', async (flaw, messages) => {
  const { llm, ask } = await setUp([text('kept')])
  await expect(ask(messages)).rejects.toMatchObject({ status: 400, message: expect.stringContaining(flaw) })
  expect(llm.requests[0]?.outcome?.status).toBe('rejected')
  expect(llm.unusedSteps()).toHaveLength(1)
  expect(llm.verify).toThrow(flaw)
})

test.each<[string, Message[]]>([
  ['results in any order', [user('go'), calling('a', 'b'), result('b'), result('a')]],
  ['a synthetic result after an interrupt', [user('go'), calling('a'), result('a', 'aborted'), user('again')]],
  ['an id that a later turn uses again', [user('go'), calling('a'), result('a'), calling('a'), result('a')]],
  ['an assistant message last', [user('go'), { role: 'assistant', content: 'So' }]],
])('accepts %s', async (_, messages) => {
  expect(await (await setUp([text('fine')])).ask(messages)).toBe('fine')
})

const boom = new Error('boom')
function explode(): never {
  throw boom
}

test.each<[string, Step]>([
  ['failed in script[0] function explode: boom', explode],
  ['failed in script[0] function: boom', async () => explode()],
  ["its result: expected a step, but got 'hi'. Write text('hi').", () => 'hi' as never],
  ['failed in a when() function: boom', when(explode, text('x'))],
  ['it returned a promise', when((async () => false) as never, text('x'))],
])('a faulty function is a failure: %s', async (message, step) => {
  const { llm, ask, events } = await setUp([step])
  await expect(ask('hi')).rejects.toMatchObject({ status: 400 })
  expect(events).toMatchObject([{ type: 'request' }, { type: 'failure' }, { outcome: { status: 'failed' } }])
  expect(llm.verify).toThrow(message)
})

test('a hook that throws is a failure with its cause, and the first failure stays', async () => {
  const { llm, post, events } = await setUp([repeat(text('x'))], { sideRequest: explode })
  await post(chat('first'))
  await post(chat('second'))
  expect(events[1]).toMatchObject({ type: 'failure', error: { cause: boom } })
  expect(llm.verify).toThrow("'first'")
})

test('a listener that throws does not break the reply, but fails verify()', async () => {
  const { llm, ask } = await setUp([text('fine')], { onEvent: explode })
  expect(await ask('hi')).toBe('fine')
  expect(llm.verify).toThrow('failed in onEvent: boom')
})
