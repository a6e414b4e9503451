// Each host's own terminal UI as a worker, with no set-up.
import { claudeCode } from 'agent-troupe/claude-code'
import { codex } from 'agent-troupe/codex'
import { gemini } from 'agent-troupe/gemini'
import { text, toolCall } from 'agent-troupe/mock-llm'
import { opencode } from 'agent-troupe/opencode'
import { pi } from 'agent-troupe/pi'
import { qwen } from 'agent-troupe/qwen'
import { attachTui } from 'agent-troupe/terminal'
import { expect, test } from 'agent-troupe/vitest'
import { isSelected } from '../hosts/selection.ts'

const options = { timeout: 120_000 }
const TASK = 'Find out why the parser drops the last line'
// With this file pi asks whether to trust the folder, as Codex does in a repository.
const files = { '.pi/settings.json': '{}' }

const HOSTS = {
  // In its default mode, Claude Code asks a classifier about this call.
  'claude-code': [claudeCode, toolCall('Bash', { command: 'node -p 40+2' })],
  codex: [codex],
  pi: [pi],
  gemini: [gemini],
  qwen: [qwen],
  'opencode-v1': [() => opencode({ version: 1 })],
  'opencode-v2': [() => opencode({ version: 2 })],
}

for (const [name, [host, call]] of Object.entries(HOSTS)) {
  test.runIf(isSelected(name))(`${name} takes a typed prompt as one turn`, options, async ({ troupe }) => {
    const script = [call ?? [], text('All done')].flat()
    const { worker } = await troupe.spawn({ worker: { host: host(), spawnedBy: 'test', files, script } })
    await troupe.run('git', ['init'], { cwd: worker.cwd })
    const tui = await attachTui(worker)

    await tui.paste(TASK)
    await tui.waitForText(TASK)
    // This waits for rest. Some hosts take an Enter that follows a paste at once for a part of it.
    await expect(worker).not.toHaveEvent({ type: 'turn.start' })
    await tui.press('Enter')

    await tui.waitForText('All done')
    await expect(worker).toHaveEventCount({ type: 'turn.start' }, 1)
    await expect(worker).toHaveEventCount({ type: 'message.user', source: 'user', text: TASK }, 1)
    await expect(worker).toHaveEvent({ type: 'turn.end', status: 'completed' })
    if (call) await expect(worker).toHaveEvent({ type: 'tool.result', text: '42', isError: false })

    await worker.kill()
  })
}
