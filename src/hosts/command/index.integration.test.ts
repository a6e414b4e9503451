import { httpError, text } from '../../../mock-llm/index.ts'
import { expect, test } from '../../vitest/index.ts'
import { command } from './index.ts'

const node = (source, options = {}) =>
  command({ command: process.execPath, args: ['-e', `${source}; process.stdin.resume()`], ...options })

test('the mock is in the usual variables, and the program is ready once it says so', async ({ troupe }) => {
  const source =
    "setImmediate(() => console.error('up', process.env.OPENAI_BASE_URL, process.env.ANTHROPIC_BASE_URL, process.env.OWN))"
  const { a } = await troupe.spawn({ a: { host: node(source, { ready: 'up', env: ({ name }) => ({ OWN: name }) }) } })

  expect(a.events.at(-1).text).toBe(`up ${a.llm.url}/v1 ${a.llm.url} a`)
  await expect(a.prompt('two\nlines')).rejects.toThrow(/one line of stdin.*formatPrompt/)
  await expect(a.sessionLog()).rejects.toThrow(
    'command does not support sessionLog: its events come from its model traffic',
  )
})

test('a retried request is one message in one turn', async ({ troupe }) => {
  const host = command({
    command: '../../../fixtures/sdk-agent/src/agent.ts',
    ready: /listening/,
    formatPrompt: JSON.stringify,
  })
  const { a } = await troupe.spawn({ a: { host, script: [httpError(429, { retryAfter: 0.001 }), text('hello')] } })

  const { events } = await a.prompt('hi')

  expect(events.map(({ type }) => type).filter((type) => !type.startsWith('llm.'))).toEqual([
    'turn.start',
    'message.user',
    'message.assistant',
    'turn.end',
  ])
  expect(a.llm.requests).toHaveLength(2)
})

test.for([
  [command({ command: './nope.js' }), /The program '.\/nope.js' does not exist/],
  [command({ command: 'no-such-program' }), /Could not start no-such-program/],
  [node("console.error('bad config'); process.exit(2)", { ready: /up/ }), /exited with code 2[\s\S]*bad config/],
  [node('0', { ready: () => Promise.reject(new Error('no port')) }), /no port/],
])('a program that does not get ready is explained (%#)', async ([host, message], { troupe }) => {
  await expect(troupe.spawn({ a: { host } })).rejects.toThrow(message)
})

test('bad options are named', () => {
  expect(() => command({})).toThrow('command() needs a program')
  expect(() => command({ command: 'x', args: '--flag' })).toThrow("'args' must be an array of strings")
})
