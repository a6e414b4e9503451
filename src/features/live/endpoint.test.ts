import { expect, test } from 'vitest'
import { KEY, stubLive } from '../../../test/support/provider.ts'
import { resolveEndpoint, whyUnavailable } from './endpoint.ts'
import { checkLive } from './options.ts'

test.for([
  [{}, 'Live mode needs TROUPE_LIVE=1 and a key in OPENAI_API_KEY or TROUPE_LIVE_API_KEY.'],
  [{ OPENAI_API_KEY: KEY }, 'Live mode needs TROUPE_LIVE=1.'],
  [{ OPENAI_API_KEY: KEY, TROUPE_LIVE: '0' }, 'Live mode needs TROUPE_LIVE=1.'],
  [
    { OPENAI_API_KEY: ' ', ANTHROPIC_API_KEY: KEY, TROUPE_LIVE: '1' },
    'Live mode needs a key in OPENAI_API_KEY or TROUPE_LIVE_API_KEY.',
  ],
  [{ OPENAI_API_KEY: KEY, TROUPE_LIVE: '1' }, undefined],
])('with %o, live mode is unavailable because: %s', ([env, reason]) => {
  stubLive(env)
  expect(whyUnavailable({ model: 'gpt-5' })).toBe(reason)
})

test.for([
  [{ model: 'claude-sonnet-4-5' }, undefined, 'https://api.anthropic.com/v1', { 'x-api-key': KEY }],
  [{ model: 'deepseek-v4-pro' }, 'anthropic-messages', 'https://api.deepseek.com/anthropic/v1', { 'x-api-key': KEY }],
  [{ provider: 'google' }, undefined, 'https://generativelanguage.googleapis.com/v1beta', { 'x-goog-api-key': KEY }],
  [{ baseUrl: 'http://127.0.0.1:1/v1/' }, 'anthropic-messages', 'http://127.0.0.1:1/v1', { 'x-api-key': KEY }],
  [{ baseUrl: 'http://127.0.0.1:1/v1' }, undefined, 'http://127.0.0.1:1/v1', { authorization: `Bearer ${KEY}` }],
])('%o in %s resolves to %s', ([destination, format, url, headers]) => {
  stubLive({ TROUPE_LIVE: '1', TROUPE_LIVE_API_KEY: `${KEY}\n` })
  expect(resolveEndpoint(destination, format)).toMatchObject({ url, headers })
})

test("a maker's key goes to a baseUrl only on request", () => {
  stubLive({ TROUPE_LIVE: '1', OPENAI_API_KEY: KEY })
  const destination = { model: 'gpt-5', baseUrl: 'http://127.0.0.1:1' }

  expect(() => resolveEndpoint(destination)).toThrow('needs a key in TROUPE_LIVE_API_KEY')
  expect(resolveEndpoint({ ...destination, apiKeyEnv: 'OPENAI_API_KEY' }).key).toBe(KEY)
})

test.for([
  [{}, 'needs a model'],
  [{ model: 'llama' }, "The model 'llama' does not say who serves it"],
  [{ model: 'm', effort: 'max' }, "'effort' must be one of"],
  [{ model: 'm', apiKey: KEY }, "there is no option 'apiKey'"],
  [{ model: 'm', apiKeyEnv: KEY }, 'not the key itself'],
  [{ model: 'm', baseUrl: `http://127.0.0.1:1/?key=${KEY}` }, 'with no password or query'],
  [{ model: 'm', baseUrl: 'localhost:8080' }, 'must be an http or https URL'],
  [{ model: 'm', prices: { input: 1 } }, 'needs both input and output'],
  [{ model: 'm', budget: Number.NaN }, "'budget' must be US dollars"],
  [{ model: 'm', record: 'out.txt' }, '.json, .yaml or .yml'],
])('%o is refused without showing the key', ([live, message]) => {
  stubLive({ TROUPE_LIVE: '1', TROUPE_LIVE_API_KEY: KEY })
  const check = () => [checkLive('live', live), resolveEndpoint(live)]

  expect(check).toThrow(message)
  expect(check).not.toThrow(KEY)
})
