import { describe, expect, test } from 'vitest'
import { fault, stall, text } from '../index.ts'
import { chat, setUp } from '../testing/client.ts'

const contents = [{ role: 'user', parts: [{ text: 'hi' }] }]
const dataOf = (body: string) => [...body.matchAll(/^data: (\{.*)$/gm)].map((match) => JSON.parse(String(match[1])))

describe.each([
  ['/chat/completions', { ...chat('hi'), stream: true }, '[DONE]', '"length"'],
  ['/responses', { model: 'm', input: 'hi', stream: true }, 'response.completed', 'response.incomplete'],
  ['/v1/messages', { ...chat('hi'), max_tokens: 9, stream: true }, 'message_stop', '"max_tokens"'],
  ['/v1beta/models/m:streamGenerateContent?alt=sse', { contents }, '"STOP"', '"MAX_TOKENS"'],
])('a stream from %s', (path, body, terminator, cutOff) => {
  const read = async (step) => (await (await setUp([step], { name: 'same ids' })).post(body, path)).text()

  test('can be empty, unterminated, cut off or malformed', async () => {
    expect(await read(fault.empty())).toContain(terminator)
    expect(await read(fault.length())).toContain(cutOff)
    const unterminated = await read(fault.unterminated(text('half')))
    expect(JSON.stringify(dataOf(unterminated))).toContain('"half"')
    expect(unterminated).not.toContain(terminator)
    await expect(read(fault.malformedJson()).then(dataOf)).rejects.toThrow(SyntaxError)
  })

  test('has the same bytes when it is paced', async () => {
    const step = text('Several chunks of "quoted" text 🎭'.repeat(3))
    expect(await read(fault.slow({ tokensPerSecond: 10_000 }, step))).toBe(await read(step))
  })

  test('sends its headers before it stalls', async () => {
    expect((await (await setUp([stall()])).post(body, path)).status).toBe(200)
  })
})
