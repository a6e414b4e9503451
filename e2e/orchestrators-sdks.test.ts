import { join } from 'node:path'
import { command, createTroupe } from 'agent-troupe'
import { claudeCode } from 'agent-troupe/claude-code'
import { codex } from 'agent-troupe/codex'
import { gate, text, toolCall } from 'agent-troupe/mock-llm'
import { expect, test } from 'agent-troupe/vitest'
import { describe } from 'vitest'
import { expectNothingLeft, failureOf, WITH_BOOTS } from '../test/support/orchestrators.ts'
import { wildPackage } from '../test/support/wild.ts'
import { isSelected } from './hosts/selection.ts'

const main = new URL('../fixtures/orchestrators/sdk.mjs', import.meta.url)
const claudeSdk = isSelected('claude-code') && join(await wildPackage('claude-agent-sdk'), 'sdk.mjs')
const codexSdk = isSelected('codex') && join(await wildPackage('codex-sdk'), 'dist/index.js')

const SDKS = {
  claude: { module: claudeSdk, host: claudeCode(), list: toolCall('Bash', { command: 'ls' }) },
  codex: {
    module: codexSdk,
    // Codex's own sandbox needs namespaces, which a CI machine may not allow.
    host: codex({ config: { sandbox_mode: 'danger-full-access' } }),
    list: toolCall('exec_command', { cmd: 'ls' }),
  },
}

for (const [vendor, { module, host, list }] of Object.entries(SDKS)) {
  async function reviewSurvivesACrash(troupe, env = {}) {
    const busy = gate(text('never'))
    const { boss, writer, reviewer } = await troupe.spawn({
      boss: { host: command({ command: main, args: [vendor, module], ready: 'ready', env }), files: { 'bug.txt': '' } },
      writer: { host, spawnedBy: 'boss', match: { prompt: 'Please write' }, script: [list, text('written')] },
      reviewer: { host, spawnedBy: 'boss', match: { prompt: 'Please review' }, script: [busy, text('approved')] },
    })
    await boss.write('the fix')
    await reviewer.kill({ once: busy })

    expect((await boss.waitFor({ type: 'output', text: /^finished/ })).text).toBe('finished: written, approved')
    await expect(writer).toHaveEventCount({ type: 'process.start' }, 1)
    await expect(writer).toHaveEvent({ type: 'tool.result', text: /bug\.txt/ })
    await expect(await writer.sessionLog()).toHaveEvent({
      type: 'message.user',
      source: 'user',
      text: 'Please write: the fix',
    })
    await expect(reviewer).toHaveEventCount({ type: 'message.user', text: 'Please review: the fix' }, 2)
  }

  describe.runIf(module)(`an orchestrator on the ${vendor} SDK`, { timeout: 120_000 }, () => {
    test.override({ troupeOptions: WITH_BOOTS })

    test('tries a killed worker again', async ({ troupe }) => {
      await reviewSurvivesACrash(troupe)
      await expectNothingLeft(troupe)
    })

    test('goes red if it takes the killed worker for a finished one', async () => {
      const message = await failureOf(await createTroupe(WITH_BOOTS), (troupe) =>
        reviewSurvivesACrash(troupe, { SABOTAGE: '1' }),
      )
      expect(message).toMatch(/expected 'finished: written, ' to be[\s\S]*reviewer[\s\S]*text\('approved'\)/)
    })
  })
}

describe('an SDK that the test calls', { timeout: 120_000 }, () => {
  test.override({ troupeOptions: WITH_BOOTS })

  test.runIf(claudeSdk)('claude', async ({ troupe }) => {
    const { query } = await import(claudeSdk)
    // #region sdk
    const { alice } = await troupe.spawn({ alice: { host: claudeCode(), spawnedBy: 'test', script: [text('hello')] } })

    const options = { pathToClaudeCodeExecutable: alice.executable, cwd: alice.cwd }
    const messages = await Array.fromAsync(query({ prompt: 'Say hello', options }))

    expect(messages.at(-1)).toMatchObject({ type: 'result', result: 'hello' })
    await expect(alice).toHaveEvent({ type: 'message.user', text: 'Say hello' })
    // #endregion
  })

  test.runIf(codexSdk)('codex', async ({ troupe }) => {
    const { Codex } = await import(codexSdk)
    const { bob } = await troupe.spawn({
      bob: { host: codex(), spawnedBy: 'test', match: { cwd: 'work/bob' }, script: [text('one'), text('two')] },
    })
    const thread = new Codex({ codexPathOverride: bob.executable }).startThread({
      workingDirectory: bob.cwd,
      skipGitRepoCheck: true,
    })

    expect([(await thread.run('first')).finalResponse, (await thread.run('second')).finalResponse]).toEqual([
      'one',
      'two',
    ])
    await expect(bob).toHaveEventCount({ type: 'turn.end', session: thread.id }, 2)
    await expect(bob).toHaveEventCount({ type: 'message.user' }, 2)
  })
})
