import { command, createTroupe } from 'agent-troupe'
import { claudeCode } from 'agent-troupe/claude-code'
import { codex } from 'agent-troupe/codex'
import { gate, text, toolCall } from 'agent-troupe/mock-llm'
import { pi } from 'agent-troupe/pi'
import { expect, test } from 'agent-troupe/vitest'
import { describe } from 'vitest'
import { expectNothingLeft, failureOf, WITH_BOOTS } from '../test/support/orchestrators.ts'
import { isSelected } from './hosts/selection.ts'

async function reviewSurvivesACrash(troupe, env = {}) {
  const orchestrator = command({
    command: new URL('../fixtures/orchestrators/cli.mjs', import.meta.url),
    ready: 'ready',
    env,
  })
  // #region guide
  const busy = gate(text('never'))
  const { boss, alice, bob, carol } = await troupe.spawn({
    boss: { host: orchestrator, files: { 'bug.txt': '' } },
    alice: { host: claudeCode(), spawnedBy: 'boss', script: [toolCall('Bash', { command: 'ls' }), text('fixed')] },
    bob: { host: codex(), spawnedBy: 'boss', match: { prompt: /review/ }, script: [busy, text('approved')] },
    carol: { host: pi(), spawnedBy: 'boss', script: [text('all is well')] },
  })

  await boss.write('Fix the bug')
  await bob.kill({ once: busy })

  await expect(boss).toHaveEvent({ type: 'output', text: 'finished: all is well' })
  await expect(alice).toHaveEvent({ type: 'tool.result', name: 'Bash', text: 'bug.txt' })
  expect(carol.llm.requests[0]?.text).toBe('Sum up: approved')
  await expect(bob).toHaveEventCount({ type: 'message.user', text: 'Please review: fixed' }, 2)
  // #endregion
  await expect(boss).toHaveEvent({ type: 'output', text: 'retrying bob' })
  await expect(bob).toHaveEventsInOrder([
    { type: 'process.exit', signal: 'SIGKILL' },
    { type: 'process.start', phase: 2 },
    { type: 'process.exit', code: 0 },
  ])
}

describe.runIf(isSelected('claude-code', 'codex', 'pi'))(
  'an orchestrator that runs three CLIs',
  { timeout: 120_000 },
  () => {
    test.override({ troupeOptions: WITH_BOOTS })

    test('tries a killed worker again', async ({ troupe }) => {
      await reviewSurvivesACrash(troupe)
      await expectNothingLeft(troupe)
    })

    test('goes red if it takes the killed worker for a finished one', async () => {
      const message = await failureOf(await createTroupe(WITH_BOOTS), (troupe) =>
        reviewSurvivesACrash(troupe, { SABOTAGE: '1' }),
      )
      expect(message).toMatch(/expected 'Sum up: ?' to be 'Sum up: approved'[\s\S]*bob[\s\S]*text\('approved'\)/)
    })
  },
)

describe.runIf(isSelected('claude-code', 'codex', 'pi'))('an agent as the parent', { timeout: 120_000 }, () => {
  test.override({ troupeOptions: WITH_BOOTS })

  test('has workers, which have workers of their own', async ({ troupe }) => {
    const review = 'codex exec --skip-git-repo-check look </dev/null 2>/dev/null'
    const { boss, alice, bob, carol } = await troupe.spawn({
      boss: { host: pi(), script: [toolCall('bash', { command: 'claude -p fix </dev/null' }), text('finished')] },
      alice: {
        host: claudeCode({ allowedTools: ['Bash'] }),
        spawnedBy: 'boss',
        script: [toolCall('Bash', { command: `${review}; pi -p check </dev/null` }), text('fixed')],
      },
      bob: { host: codex(), spawnedBy: 'alice', script: [text('approved')] },
      carol: { host: pi(), spawnedBy: 'boss', script: [text('checked')] },
    })
    await boss.prompt('Go')

    await expect(boss).toHaveEvent({ type: 'tool.result', text: /^fixed$/m })
    await expect(alice).toHaveEvent({ type: 'tool.result', text: 'approved\nchecked' })
    for (const worker of [bob, carol]) await expect(worker).toHaveEvent({ type: 'turn.start', from: 'alice' })
  })
})
