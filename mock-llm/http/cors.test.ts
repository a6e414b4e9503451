import { expect, test } from 'vitest'
import { text } from '../index.ts'
import { chat, setUp } from '../testing/client.ts'

async function askFrom(origin) {
  const { llm } = await setUp([text('hi')])
  const send = (init) => fetch(`${llm.url}/v1/chat/completions`, { ...init, headers: { origin, ...init.headers } })
  const headers = { 'access-control-request-method': 'POST', 'access-control-request-headers': 'authorization' }
  const answers = [
    await send({ method: 'OPTIONS', headers }),
    await send({ method: 'POST', body: JSON.stringify(chat('Go')) }),
  ]
  return {
    llm,
    answers,
    seen: answers.map(({ status, headers }) => [status, headers.get('access-control-allow-origin')]),
  }
}

test.for(['http://localhost:5173', 'http://127.0.0.1:8080', 'https://app.localhost', 'http://[::1]:3000'])(
  'a page on %s is served',
  async (origin) => {
    const { answers, seen } = await askFrom(origin)
    expect(seen).toEqual([
      [204, origin],
      [200, origin],
    ])
    expect(answers[0].headers.get('access-control-allow-headers')).toBe('authorization')
  },
)

test.for(['https://example.com', 'http://localhost.example.com', 'http://127.0.0.1.example.com', 'null'])(
  'a page on %s takes no step',
  async (origin) => {
    const { llm, seen } = await askFrom(origin)
    expect(seen).toEqual([
      [403, null],
      [403, null],
    ])
    expect(llm.verify).toThrow(`this one is from ${origin}`)
  },
)
