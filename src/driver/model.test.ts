import { HttpResponse, http } from 'msw'
import { expect, test } from '../vitest/index.ts'
import { host } from './testing/toy.ts'

test("an agent takes a script file from the test's folder, and handlers", async ({ troupe }) => {
  const handlers = [http.get('/ping', () => HttpResponse.text('pong'))]
  const { a } = await troupe.spawn({ a: { host, script: './testing/greeting.yaml', handlers } })

  expect((await a.prompt('hi')).text).toBe('hello')
  expect(await (await fetch(`${a.llm.url}/ping`)).text()).toBe('pong')
})

test.for([
  [{ script: 'nope.yaml' }, "The script file 'nope.yaml' does not exist."],
  [{ script: 'hello' }, "Write it as [text('hi')]"],
  [{ handlers: [() => {}] }, /^Agent 'a'.*msw request handlers/],
])('%o is refused', async ([options, message], { troupe }) => {
  await expect(troupe.spawn({ a: { host, ...options } })).rejects.toThrow(message)
})
