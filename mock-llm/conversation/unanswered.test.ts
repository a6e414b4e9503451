import { describe, expect, test } from 'vitest'
import { disconnect, fault, httpError, repeat, text, when } from '../index.ts'
import { afterTools, setUp, uncheckedToolCall as toolCall, user } from '../testing/client.ts'

const blocks = (type, texts) => texts.map((text) => ({ type, text }))

/** A conversation of prompts without answers, as separate messages or joined into one. */
const SHAPES = {
  chat: (texts) => [{ model: 'm', messages: texts.map(user) }, '/chat/completions'],
  responses: (texts) => [{ model: 'm', input: texts.map(user) }, '/responses'],
  anthropic: (texts) => [{ model: 'm', messages: [user(blocks('text', texts))] }, '/messages'],
  gemini: (texts) => [{ contents: { parts: texts.map((text) => ({ text })) } }, '/models/m:generateContent'],
}

describe.for(Object.keys(SHAPES))('%s', (format) => {
  test.for([httpError(400), httpError(500), disconnect(), fault.empty(), fault.malformedJson()])(
    'a prompt that got %o has no say in the next one',
    async (failure) => {
      const { llm, post } = await setUp([when('one', repeat(failure)), when('two', repeat(failure)), text('3')])
      for (const texts of [['one'], ['one', 'two'], ['one', 'two'], ['one', 'two', 'three\nfour']]) {
        await post(...SHAPES[format](texts)).catch(() => {})
      }
      expect(llm.requests.map(({ text }) => text)).toEqual(['one', 'two', 'two', 'three\nfour'])
      llm.verify()
    },
  )
})

test('nor has the tool result of a turn that failed', async () => {
  const { send, ask } = await setUp([when('one', toolCall('a'), repeat(httpError(400))), text('2')])
  const failed = afterTools('one', await send('one'))
  await expect(ask(failed)).rejects.toThrow('400')
  expect(await ask([...failed, user('two')])).toBe('2')
})

test.for([
  [503, 'replied'],
  [400, 'unscripted'],
])('after a %i, a request with a message added and no step of its own is %s', async ([status, expected]) => {
  const { llm, post } = await setUp([when('one', httpError(status), text('1'))])
  await post(...SHAPES.chat(['one']))
  await post(...SHAPES.chat(['one', 'news']))
  expect(llm.requests[1].outcome.status).toBe(expected)
})

test('the text of another conversation stays whole', async () => {
  const sessionOf = ({ model }) => model
  const { llm, post } = await setUp([text('1'), repeat(httpError(400))], { sessionOf })
  for (const [model, content] of [
    ['a', 'one'],
    ['a', 'one\ntwo'],
    ['b', 'one\ntwo\nthree'],
    ['a', 'one\ntwofold'],
  ]) {
    await post({ model, messages: [user(content)] })
    expect(llm.requests.at(-1).text).toBe(content)
  }
})
