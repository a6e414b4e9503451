// Workers in a terminal that stop at a dialog, or that start others.
import { fileURLToPath } from 'node:url'
import { claudeCode } from 'agent-troupe/claude-code'
import { codex } from 'agent-troupe/codex'
import { gemini } from 'agent-troupe/gemini'
import { repeat, text, toolCall } from 'agent-troupe/mock-llm'
import { pi } from 'agent-troupe/pi'
import { startTerminal } from 'agent-troupe/terminal'
import { expect, test } from 'agent-troupe/vitest'
import { isSelected } from '../hosts/selection.ts'

const options = { timeout: 120_000 }
const NOTES = { command: 'node', args: [fileURLToPath(new URL('../../fixtures/mcp/server.mjs', import.meta.url))] }

for (const [name, create] of Object.entries({ codex, pi, gemini })) {
  test.runIf(isSelected(name))(`with firstRun, ${name} asks about its folder`, options, async ({ troupe }) => {
    const host = create({ firstRun: true })
    const { worker } = await troupe.spawn({ worker: { host, spawnedBy: 'test', files: { '.pi/settings.json': '{}' } } })
    await troupe.run('git', ['init'], { cwd: worker.cwd })

    const tui = await startTerminal(troupe, { command: name, cwd: worker.cwd })

    await worker.waitFor({ type: 'process.start' })
    await tui.waitForText(/trust.*\?|Trust this|Trust and continue/i)
  })
}

test.runIf(isSelected('claude-code'))('a failure shows the dialog in a tmux pane', options, async ({ troupe }) => {
  const { worker } = await troupe.spawn({ worker: { host: claudeCode({ firstRun: true }), spawnedBy: 'test' } })
  await troupe.run('tmux', ['new-session', '-d', '-s', 'crew', 'claude ping'], { cwd: worker.cwd })
  const screen = async () => (await troupe.run('tmux', ['capture-pane', '-p'])).stdout
  await expect.poll(screen, { timeout: 30_000, interval: 500 }).toMatch(/trust this folder/i)

  const waiting = worker.waitFor({ type: 'turn.start' }, { timeout: 1 })

  await expect(waiting).rejects.toThrow(/tmux panes: +┌ crew:0\.0, 80x24.*│.*trust this folder/is)
})

test.runIf(isSelected('claude-code'))("a teammate is its lead's worker", options, async ({ troupe }) => {
  // #region team
  const host = claudeCode({ env: { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1' }, settings: { teammateMode: 'tmux' } })
  const hire = toolCall('Agent', { name: 'ann', description: 'Count', prompt: 'Count the bugs' })
  const report = toolCall('SendMessage', { to: 'team-lead', message: 'four bugs', summary: 'Counted' })
  const { lead, ann } = await troupe.spawn({
    lead: { host, spawnedBy: 'test', script: [hire, repeat(text('noted'))] },
    ann: { host, spawnedBy: 'lead', match: { args: '--agent-name ann' }, script: [report, text('sent')] },
  })

  await troupe.run('tmux', ['new-session', '-d', '-x', '200', 'claude "Form a team"'], { cwd: lead.cwd })

  await expect(ann).toHaveEvent({
    type: 'message.user',
    source: 'teammate',
    details: { sender: 'team-lead', body: 'Count the bugs' },
  })
  await expect(lead).toHaveEvent({
    type: 'message.user',
    source: 'teammate',
    details: { sender: 'ann', body: 'four bugs' },
  })
  // #endregion
  await expect(ann).toHaveEventCount({ type: 'turn.start', from: 'lead' }, 1)
  await expect(lead).toHaveEventCount({ type: 'turn.start', from: 'test' }, 1)
})

test.runIf(isSelected('claude-code'))(
  "a failure names a teammate in its lead's process",
  options,
  async ({ troupe }) => {
    const env = { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1' }
    const host = claudeCode({ env, settings: { teammateMode: 'in-process' } })
    const hire = toolCall('Agent', { name: 'ann', description: 'Count', prompt: 'Count the bugs' })
    // The dialog about this file is answered too.
    const files = { '.mcp.json': JSON.stringify({ mcpServers: { notes: NOTES } }) }
    const { lead } = await troupe.spawn({
      lead: { host, spawnedBy: 'test', files, script: [hire, repeat(text('ok'))] },
    })
    await troupe.run('tmux', ['new-session', '-d', 'claude "Form a team"'], { cwd: lead.cwd })
    await expect(lead).toHaveEvent({ type: 'message.user', source: 'teammate', details: { sender: 'team-lead' } })

    const waiting = lead.waitFor({ type: 'process.exit' }, { timeout: 1 })

    await expect(waiting).rejects.toThrow(/Teammates: +ann ran in the process of lead.*teammateMode: 'tmux'/s)
  },
)
