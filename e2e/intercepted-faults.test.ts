// The faults that need `troupe.intercept()`, on every host.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { claudeCode } from 'agent-troupe/claude-code'
import { codex } from 'agent-troupe/codex'
import { dsh } from 'agent-troupe/dsh'
import { gemini } from 'agent-troupe/gemini'
import { repeat, text } from 'agent-troupe/mock-llm'
import { opencode } from 'agent-troupe/opencode'
import { pi } from 'agent-troupe/pi'
import { qwen } from 'agent-troupe/qwen'
import { expect, test } from 'agent-troupe/vitest'
import { isSelected } from './hosts/selection.ts'

const HOUR = 3_600_000
const parrot = (file) => new URL(`../fixtures/parrot/${file}.js`, import.meta.url)
const mcpServers = { bird: { command: 'node', args: [parrot('mcp')] } }
const HOSTS = {
  dsh: dsh({ profile: 'minimal', plugins: [parrot('dsh')] }),
  pi: pi({ plugins: [parrot('pi')] }),
  'opencode-v1': opencode({ version: 1, plugins: [parrot('opencode')] }),
  'opencode-v2': opencode({ version: 2, plugins: [parrot('opencode')] }),
  codex: codex({ mcpServers }),
  'claude-code': claudeCode({ mcpServers }),
  gemini: gemini({ mcpServers }),
  qwen: qwen({ mcpServers }),
}

test.for(Object.keys(HOSTS).filter((name) => isSelected(name)))('%s', { timeout: 60_000 }, async (name, { troupe }) => {
  const host = HOSTS[name]
  troupe.intercept('connections', 'files', 'clock')
  const helper = troupe.helper('helper', /parrot.helper\.js/)
  const { agent } = await troupe.spawn({ agent: { host, script: [repeat(text('ok'))] } })
  const tool = ['codex', 'claude-code', 'gemini', 'qwen'].includes(name) ? host.mcpTool('bird', 'parrot') : 'parrot'
  const call = async (action, args) => (await agent.callTool(tool, { action, ...args })).text

  await helper.failNextStart()
  expect([await call('start'), await call('start')]).toEqual(['code 1', 'ready'])

  await call('connect')
  expect(await call('say', { text: 'whole' })).toBe('whole in 1, back in 1')
  await helper.split()
  expect(await call('say', { text: 'é'.repeat(60) })).toMatch(/^é{60} in (?!1,)\d+, back in 12\d$/)
  await helper.heal()
  await helper.delay(HOUR)
  const held = call('say', { text: 'held' })
  await helper.cut()
  expect(await held).toMatch(/^closed/)

  await agent.prompt('before')
  if (name.startsWith('opencode')) {
    await expect(troupe.jumpClock(HOUR)).rejects.toThrow(`${name} does not support jumpClock: Bun does not let us`)
    await expect(agent.crashOnNextWrite('notes')).rejects.toThrow(`${name} does not support crashOnNextWrite`)
    await helper.heal()
    await call('connect')
    await helper.crashOnNextWrite('last-line')
    await call('say', { text: 'abcd' })
    return expect(readFileSync(join(troupe.home, 'last-line'), 'utf8')).toBe('ab')
  }
  for (const [ms, hours] of [
    [2 * HOUR, '2,2,2,2'],
    [-3 * HOUR, '-1,-1,-1,-1'],
  ]) {
    await troupe.jumpClock(ms)
    expect(await call('clock', { text: String(Date.now()) })).toBe(hours)
    expect((await agent.prompt('after')).text).toBe('ok')
  }

  await agent.crashOnNextWrite('notes')
  await expect(call('write', { file: 'notes', text: '12345678' })).rejects.toThrow('was killed')
  expect(readFileSync(join(troupe.home, 'notes'), 'utf8')).toBe('1234')
})

test('an MCP server is a helper under its own name', { timeout: 60_000 }, async ({ troupe }) => {
  troupe.intercept('files')
  const bird = troupe.helper('bird')
  const host = dsh({ profile: 'minimal', mcpServers })
  const { agent } = await troupe.spawn({ agent: { host } })

  await bird.crashOnNextWrite('notes')
  const result = await agent.callTool(host.mcpTool('bird', 'parrot'), { action: 'write', file: 'notes', text: '1234' })

  expect([result.isError, readFileSync(join(troupe.home, 'notes'), 'utf8')]).toEqual([true, '12'])
  await expect(troupe).toHaveEvent({ type: 'fault', agent: 'bird', kind: 'torn', file: 'notes' })
})
