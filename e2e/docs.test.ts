// The docs' examples that need a host. scripts/examples.ts cuts them from here.
import { claudeCode } from 'agent-troupe/claude-code'
import { codex } from 'agent-troupe/codex'
import { dsh } from 'agent-troupe/dsh'
import { text, toolCall } from 'agent-troupe/mock-llm'
import { pi } from 'agent-troupe/pi'
import { expect, test } from 'agent-troupe/vitest'
import { describe } from 'vitest'
import { isQuick, isSelected } from './hosts/selection.ts'

describe.runIf(isSelected('claude-code'))('claude-code', () => {
  // #region claude-code
  const host = claudeCode({ plugins: ['../fixtures/notes-plugin'], allowedTools: ['mcp__plugin_notes_bundled'] })

  test('the note is saved', async ({ troupe }) => {
    const script = [toolCall('mcp__plugin_notes_bundled__save', { text: 'milk' }), text('done')]
    const { agent } = await troupe.spawn({ agent: { host, script } })
    await agent.prompt('Note it down')
    await expect(agent).toHaveEvent({ type: 'tool.result', text: 'saved milk' })
  })
  // #endregion
})

describe.runIf(isSelected('codex'))('codex', () => {
  // #region codex
  const server = new URL('../fixtures/notes-plugin/server.mjs', import.meta.url)
  const host = codex({
    mcpServers: { notes: { command: 'node', args: [server] } },
    hooks: { Stop: [{ hooks: [{ type: 'command', command: 'touch stopped' }] }] },
  })

  test('the note is saved', async ({ troupe }) => {
    const script = [toolCall('mcp__notes__save', { text: 'milk' }), text('done')]
    const { agent } = await troupe.spawn({ agent: { host, script, permissions: 'allow' } })
    await agent.prompt('Note it down')
    await expect(agent).toHaveEvent({ type: 'tool.result', text: 'saved milk' })
  })
  // #endregion
})

test.skipIf(isQuick)('a scenario module waits for a mark of its peer', async ({ troupe }) => {
  const host = dsh({ profile: 'minimal', plugins: ['../fixtures/intercom/lib/dsh.js'] })
  // #region scenario
  const { planner } = await troupe.spawn({
    planner: { host, scenario: './docs/planner.scenario.ts' },
    worker: { host, scenario: './docs/worker.scenario.ts' },
  })
  await planner.finished()
  // #endregion

  await expect(planner).toHaveEvent({ type: 'scenario.end', status: 'passed' })
})

describe.runIf(isSelected('pi', 'codex'))('mcp', () => {
  // #region mcp
  const server = new URL('../fixtures/notes-plugin/server.mjs', import.meta.url)
  const mcpServers = { notes: { command: 'node', args: [server] } }

  for (const host of [pi({ mcpServers }), codex({ mcpServers })]) {
    test(`${host.name} saves a note`, async ({ troupe }) => {
      const save = host.mcpTool('notes', 'save')
      const script = [toolCall(save, { text: 'milk' }), text('done')]
      const { agent } = await troupe.spawn({ agent: { host, script, permissions: 'allow' } })

      await agent.prompt('Note it down')

      await expect(agent).toHaveEvent({ type: 'tool.result', name: save, mcp: { text: 'saved milk' } })
    })
  }
  // #endregion

  test('pi starts a killed server again', async ({ troupe }) => {
    const host = pi({ mcpServers: { notes: { command: 'node', args: [server] } } })
    const { agent } = await troupe.spawn({ agent: { host } })

    await troupe.helper('notes').kill()

    // A call that pi sends before it has noticed gets an error.
    const echo = () => agent.callTool(host.mcpTool('notes', 'echo'), { text: 'back' })
    await expect.poll(echo, { timeout: 10_000 }).toMatchObject({ mcp: { text: 'back' } })
  })
})
