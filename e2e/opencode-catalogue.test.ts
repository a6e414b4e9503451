import { opencode } from 'agent-troupe/opencode'
import { expect, test } from 'agent-troupe/vitest'
import { isSelected } from './hosts/selection.ts'

const plugins = ['../fixtures/opencode-plugins/provider.js']

test.runIf(isSelected('opencode-v1'))('v1 has its catalogue when a plugin adds a provider', async ({ troupe }) => {
  const { agent } = await troupe.spawn({ agent: { host: opencode({ version: 1, plugins }) } })
  const { providers } = await agent.api.request('GET', '/config/providers')
  expect(Object.keys(providers.find(({ id }) => id === 'anthropic').models).join()).toContain('claude')
})

test.runIf(isSelected('opencode-v2'))('v2 has its catalogue when the config names a provider', async ({ troupe }) => {
  const config = { providers: { anthropic: { settings: { apiKey: 'unused' } } } }
  const { agent } = await troupe.spawn({ agent: { host: opencode({ config, plugins }) } })
  const { data } = await agent.api.request('GET', '/api/model')
  expect(data.map(({ id }) => id).join()).toContain('claude')
})

test.runIf(isSelected('opencode-v2'))('v2 says so when a plugin may miss the catalogue', async ({ troupe }) => {
  const warning = /uses ctx\.provider.*catalogue: true/
  await expect(troupe.spawn({ agent: { host: opencode({ plugins }) } })).rejects.toThrow(warning)
  await expect(troupe.close()).rejects.toThrow(warning)
})

test('a file that imports opencode gets twice the time', ({ task }) => expect(task.timeout).toBe(120_000))
