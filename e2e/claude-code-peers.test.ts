import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { createTroupe } from 'agent-troupe'
import { claudeCode } from 'agent-troupe/claude-code'
import { gate, text, toolCall } from 'agent-troupe/mock-llm'
import { expect, test } from 'agent-troupe/vitest'
import { describe } from 'vitest'
import { isSelected } from './hosts/selection.ts'

describe.runIf(isSelected('claude-code'))('claude-code', () => {
  // #region peers
  const host = claudeCode({ peers: true })

  test('a message wakes its peer', async ({ troupe }) => {
    const { alice, bob } = await troupe.spawn({
      alice: { host, script: [toolCall('SendMessage', { to: 'bob', message: 'Run the tests' }), text('sent')] },
      bob: { host, script: [text('on it')] },
    })
    await alice.prompt('Tell bob')
    await expect(bob).toHaveEventCount({ type: 'message.user', details: { sender: 'alice', body: 'Run the tests' } }, 1)
  })
  // #endregion

  test("only a troupe's peers are reached, also when busy or restarted, and the log agrees", async ({ troupe }) => {
    await using other = await createTroupe()
    const send = (message) => [toolCall('SendMessage', { to: 'bob', message }), text('sent')]
    const busy = gate(toolCall('Bash', { command: 'echo working' }))
    const [{ alice, bob }] = await Promise.all([
      troupe.spawn({
        alice: { host, script: [toolCall('ListAgents', {}), ...send('first'), ...send('second')] },
        bob: { host, script: [busy, text('done')], permissions: 'allow' },
        loner: { host: claudeCode() },
      }),
      other.spawn({ stranger: { host } }),
    ])
    await bob.restart()

    await alice.prompt('Tell bob')
    await busy.arrived
    // The model has not answered yet.
    await expect(bob).toHaveEvent({ type: 'message.user', source: 'peer', details: { body: 'first' } })
    await alice.prompt('Tell him more')
    busy.release()

    await expect(bob).toHaveEventCount({ type: 'turn.end' }, 1)
    await expect(alice).toHaveEvent({ type: 'tool.result', name: 'ListAgents', text: /sessions \(1\):\s+bob / })
    const delivered = ['first', 'second'].map((body) => ({ source: 'peer', details: { sender: 'alice', body } }))
    for (const events of [bob.events, await bob.sessionLog()])
      expect(events.filter(({ type }) => type === 'message.user')).toMatchObject(delivered)
    expect(readdirSync(join(troupe.home, 'tmp', 'cc-socks'))).toContain(`${bob.pid}.sock`)
  })
})
