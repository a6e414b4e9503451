import { dsh } from 'agent-troupe/dsh'
import { startMockLlm, text } from 'agent-troupe/mock-llm'
import { expect, test } from 'agent-troupe/vitest'
import { inject, vi } from 'vitest'

test.skipIf(inject('isQuick'))('dsh goes live', async ({ troupe }) => {
  await using provider = await startMockLlm({ script: [text('hello')] })
  vi.stubEnv('TROUPE_LIVE', '1')
  vi.stubEnv('TROUPE_LIVE_BASE_URL', provider.url)
  vi.stubEnv('TROUPE_LIVE_API_KEY', 'made-up-0123456789')
  const { agent } = await troupe.spawn({
    agent: { host: dsh(), live: { model: 'deepseek-v4-pro', effort: 'extreme' } },
  })
  expect((await agent.prompt('hi')).text).toBe('hello')
  expect(agent.llm.requests.at(-1)?.outcome?.live).toMatchObject({ reached: true, model: 'deepseek-v4-pro' })
})
