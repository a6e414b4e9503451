import { expect, test } from 'vitest'
import { setUp } from '../testing/client.ts'
import { setUpVendors } from '../testing/vendors.ts'
import { formats } from './registry.ts'

test('each client gets models and token counts in its own shape', async () => {
  const { llm, client, claude, gemini: models } = await setUpVendors([])
  const content = 'x'.repeat(4000)

  expect((await claude.models.list()).data).toMatchObject([{ type: 'model', id: 'mock' }])
  expect((await models.list()).page).toMatchObject([{ name: 'models/mock' }])
  expect(await client.models.retrieve('m')).toMatchObject({ object: 'model', id: 'm' })
  const counts = [
    (await client.responses.inputTokens.count({ model: 'm', input: content })).input_tokens,
    (await claude.messages.countTokens({ model: 'm', messages: [{ role: 'user', content }] })).input_tokens,
    (await models.countTokens({ model: 'm', contents: content })).totalTokens,
  ]
  expect(counts.map((count) => Math.floor(count / 100))).toEqual([10, 10, 10])
  expect(llm.requests).toEqual([])
})

test('a broken count and an unknown route get the error body of the caller', async () => {
  const { post } = await setUp([])
  expect((await post('{', '/v1/messages/count_tokens')).status).toBe(400)
  expect(await (await post({}, '/nowhere?key=k')).json()).toMatchObject({ error: { code: 404, status: 'NOT_FOUND' } })
})

test.each([
  ['openai-responses', 429, { type: 'rate_limit_error', code: 'rate_limit_exceeded' }],
  ['anthropic-messages', 401, { type: 'authentication_error' }],
  ['anthropic-messages', 500, { type: 'api_error' }],
  ['anthropic-messages', 529, { type: 'overloaded_error' }],
  ['gemini', 429, { code: 429, status: 'RESOURCE_EXHAUSTED' }],
  ['gemini', 500, { code: 500, status: 'INTERNAL' }],
])('%s names the status %i', (name, status, error) => {
  expect(formats.find((format) => format.name === name).renderError({ status })).toMatchObject({ error })
})

test.each(formats)('$name keeps the message of an overflow', ({ renderError }) => {
  const error = { status: 400, code: 'context_length_exceeded' }
  expect(renderError({ ...error, message: 'Mine' })).toMatchObject({ error: { message: 'Mine' } })
  expect(renderError(error)).toEqual(renderError({ ...error, message: '' }))
})
