import { gate, text, toolCall } from 'agent-troupe/mock-llm'
import { opencode } from 'agent-troupe/opencode'
import { attachTui } from 'agent-troupe/terminal'
import { expect, test } from 'agent-troupe/vitest'
import { describe } from 'vitest'
import v1 from '../hosts/opencode-v1.ts'
import v2 from '../hosts/opencode-v2.ts'
import { isSelected } from '../hosts/selection.ts'

describe.runIf(isSelected('opencode-v2'))('opencode-v2', () => suite(2, v2))
describe.runIf(isSelected('opencode-v1'))('opencode-v1', () => suite(1, v1))

function suite(version, { approval }) {
  const host = opencode({ version, plugins: ['../../fixtures/opencode-plugins/tools.js'] })

  // #region prompt
  test('a typed prompt shows its tool call and the reply', async ({ troupe }) => {
    const script = [toolCall('echo', { text: 'ping' }), text('The tool works')]
    const { agent } = await troupe.spawn({ agent: { host, script } })
    const tui = await attachTui(agent)

    await tui.type('Try the tool')
    await tui.press('Enter')

    await tui.waitForText('echo [text=ping]')
    await tui.waitForText('The tool works')
    await expect(agent).toHaveEvent({ type: 'message.user', text: 'Try the tool', session: agent.session })
  })
  // #endregion

  test('Escape interrupts a gated turn, after a paste and a resize', async ({ troupe }) => {
    const thinking = gate()
    const { agent } = await troupe.spawn({ agent: { host, script: [thinking, text('too late')] } })
    const tui = await attachTui(agent)
    await tui.resize({ cols: 70, rows: 20 })
    await tui.waitForText(/╹▀{65}$/m)
    await tui.paste('Think hard\nabout it')
    await tui.waitForText('about it')
    await tui.press('Enter')
    expect((await thinking.arrived).messages.at(-1).text).toMatch(/Think hard\nabout it/)

    // With animations on, a spinner would stand here.
    await tui.waitForText('[⋯]')

    await tui.waitForText('esc interrupt')
    await tui.press('Escape')
    await tui.waitForText('esc again to interrupt')
    await tui.press('Escape')

    await tui.waitForText('interrupted')
    await expect(agent).toHaveEvent({ type: 'turn.end', status: 'interrupted' })
    expect(await tui.waitForNoText('to interrupt')).not.toContain('too late')
  })

  test('it answers a permission ask, and closes with its agent', async ({ troupe }) => {
    const { agent } = await troupe.spawn({ agent: { host: approval.host, script: [approval.step, text('All done')] } })
    const first = await attachTui(agent)
    await first.type('Run it\n')
    await first.waitForText('Allow once')
    // Only v2 shows an ask that came before the TUI did.
    const tui = version === 2 ? await attachTui(agent) : first

    await tui.press('Enter')

    await first.waitForText('All done')
    await expect(agent).toHaveEvent({ type: 'permission.reply', allowed: true })
    await agent.stop()
    await expect(tui.waitForText('more')).rejects.toThrow("It was closed when agent's process ended.")
  })
}
