import { expect, test } from 'vitest'
import { disconnect, gate, httpError, repeat, reply, stall, startMockLlm, text, toolCall, when } from '../index.ts'
import { setUp, uncheckedToolCall } from '../testing/client.ts'

const circular: Record<string, unknown> = {}
circular.self = circular
const ok = text('ok')
const wrong = (value: unknown): never => value as never

test.each<[string, unknown]>([
  ["script: expected an array of steps, but got { type: 'text', text: 'ok' }. Write it as [", ok],
  ["script[1]: expected a step, but got 'hi'. Write text('hi').", [ok, 'hi']],
  ['script[0]: expected a step, but got the builder text itself. Call it: text(...).', [text]],
  ['the builder gate itself', [gate, ok]],
  ['script[0]: expected a step, but got undefined. Use a builder', [undefined]],
  ["but got { type: 'constructor' }", [{ type: 'constructor' }]],
  ['Spread the array', [[ok]]],
  ['Await it', [Promise.resolve(ok)]],
  ['expected a string in text(), but got 4', [text(wrong(4))]],
  ["expected a tool's name, but got ''", [toolCall('')]],
  ['expected an object of arguments or a string, but got 5', [toolCall('t', wrong(5))]],
  ['expected args.a[0] to be JSON, but got 1n', [toolCall('t', { a: [1n] })]],
  ['expected args.n to be JSON, but got NaN', [toolCall('t', { n: Number.NaN })]],
  ['expected args.m to be JSON, but got Map(0)', [toolCall('t', { m: new Map() })]],
  ['expected args.self to be JSON, but got a circular reference', [toolCall('t', circular)]],
  ['at least one part in reply()', [reply()]],
  ['script[0].parts[1]: expected text(), ', [reply(ok, httpError(500), ok)]],
  ['but got stall(). Make it a step of its own.', [reply(stall(), ok)]],
  ['expected a status from 400 to 599, but got 200', [httpError(200)]],
  ["expected retryAfter to be a number of seconds, but got '1'", [httpError(429, wrong({ retryAfter: '1' }))]],
  ['expected afterChunks to be an integer', [disconnect({ afterChunks: -1 })]],
  ['script[1]: expected a step for this gate() to hold, but got none', [ok, gate()]],
  ['to hold, but got a when()', [gate(), when('a', ok), ok]],
  ['script[0].step: expected a step for this gate() to hold', [repeat(gate())]],
  ['but got a copy of one', [{ ...gate(ok) }]],
  ["script[0].step: expected a step, but got 'hi'", [gate(wrong('hi'))]],
  ['Make when() the outer step', [repeat(wrong(when('a', ok)))]],
  ['expected times to be a positive integer, but got 0', [repeat(ok, { times: 0 })]],
  ['script[1]: expected no step after the step at index 0, which repeats without end', [repeat(ok), ok]],
  ["headers, but got 'prompt'. Rename or remove it.", [when(wrong({ prompt: 'a' }), ok)]],
  ['expected a pattern for session, but got undefined', [when({ session: undefined }, ok)]],
  ['at least one step in when()', [when('a')]],
  ["script[0].steps[1]: expected a step, but got 'hi'", [when('a', ok, wrong('hi'))]],
])('refuses with: %s', async (message, script) => {
  await expect(startMockLlm({ script: wrong(script) })).rejects.toThrow(message)
})

test.each<[string, unknown]>([
  ['Write startMockLlm({ script: [...] })', [ok]],
  ["but got 'scripts'", { scripts: [] }],
  ["expected port to be an integer from 0 to 65535, but got '80'", { port: '80' }],
  ['expected chunkSize to be a positive integer, but got 0', { chunkSize: 0 }],
  ["planner's script[0]", { name: 'planner', script: ['hi'] }],
])('refuses options with: %s', async (message, options) => {
  await expect(startMockLlm(wrong(options))).rejects.toThrow(message)
})

test('arguments may hold what JSON has a form for', async () => {
  const shared = { n: 1 }
  const { send } = await setUp([
    uncheckedToolCall('t', { skipped: undefined, at: new Date(0), twice: [shared, shared] }),
  ])
  const json = '{"at":"1970-01-01T00:00:00.000Z","twice":[{"n":1},{"n":1}]}'
  expect((await send('hi')).tool_calls).toMatchObject([{ function: { arguments: json } }])
})

test('add() refuses a bad step at its place in the whole script, and adds none', async () => {
  const { llm } = await setUp([ok])
  expect(() => llm.add(ok, wrong('hi'))).toThrow('script[2]: expected a step')
  expect(llm.unusedSteps()).toHaveLength(1)
  llm.add(repeat(ok))
  expect(() => llm.add(ok)).toThrow('no step after script[1]')
})
