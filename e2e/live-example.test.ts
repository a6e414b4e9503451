// The examples of docs/live.md. A second mock on loopback plays the provider.
import { randomUUID } from 'node:crypto'
import { mkdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { dsh } from 'agent-troupe/dsh'
import { startMockLlm, text, toolCall } from 'agent-troupe/mock-llm'
import { expect, test } from 'agent-troupe/vitest'
import { afterAll, beforeAll, describe, vi } from 'vitest'
import { isQuick } from './hosts/selection.ts'

describe.skipIf(isQuick)('a test goes live, and then replays', { shuffle: false }, () => {
  const dir = join(tmpdir(), `live-example-${randomUUID()}`)
  test.override({ troupeOptions: { baseDir: dir } })
  beforeAll(async () => {
    mkdirSync(dir)
    const write = toolCall('write', { file_path: 'a.txt', content: 'hello' })
    const provider = await startMockLlm({ script: [write, text('Done')] })
    vi.stubEnv('TROUPE_LIVE_BASE_URL', provider.url)
    vi.stubEnv('TROUPE_LIVE_API_KEY', 'made-up-0123456789')
    vi.stubEnv('TROUPE_LIVE_LEDGER', join(dir, 'ledger.jsonl'))
    vi.stubEnv('TROUPE_LIVE', '1')
    return provider.close
  })
  afterAll(() => {
    vi.unstubAllEnvs()
    rmSync(dir, { recursive: true })
  })

  // #region live
  test('it writes the file', { timeout: 300_000 }, async ({ troupe }) => {
    const live = { model: 'deepseek-v4-flash', record: './writes.yaml' }
    const { agent } = await troupe.spawn({ agent: { host: dsh(), permissions: 'allow', live } })
    await agent.prompt('Write hello to a.txt')
    await expect(agent).toHaveEvent({ type: 'tool.call', name: 'write' })
  })
  // #endregion

  test('the replay writes it too', async ({ troupe }) => {
    vi.stubEnv('TROUPE_LIVE', undefined)
    const live = { model: 'deepseek-v4-flash', record: './writes.yaml' }
    // #region replay
    const model = process.env.TROUPE_LIVE === '1' ? { live } : { script: './writes.yaml' }
    const { agent } = await troupe.spawn({ agent: { host: dsh(), permissions: 'allow', ...model } })
    // #endregion
    await agent.prompt('Write hello to a.txt')
    expect(readFileSync(join(agent.cwd, 'a.txt'), 'utf8')).toBe('hello')
  })
})
