// The example of docs/plugins.md.
import { claudeCode } from 'agent-troupe/claude-code'
import { text, toolCall } from 'agent-troupe/mock-llm'
import { expect, test } from 'agent-troupe/vitest'
import { describe } from 'vitest'
import { isSelected } from './hosts/selection.ts'

describe.runIf(isSelected('claude-code'))('the guide', () => {
  // #region guide
  const host = claudeCode({ plugins: ['../fixtures/pack/plugins/notes'] })

  test('the guard and the house rules hold', async ({ troupe }) => {
    const script = [toolCall('Bash', { command: 'rm README.md' }), text('It was refused'), text('Done')]
    const { agent } = await troupe.spawn({ agent: { host, script, permissions: 'allow' } })
    expect((await agent.loaded()).skills).toContainEqual(expect.objectContaining({ name: 'review' }))

    await agent.invoke('review', 'README.md')

    await expect(agent).toHaveInContext('Check the error paths', { times: 1 })
    await expect(agent).toHaveEvent({ type: 'hook', name: 'PreToolUse', outcome: 'blocked' })

    await agent.compact()
    await agent.prompt('Go on')

    await expect(agent).toHaveInContext('House rules', { times: 1 })
  })
  // #endregion
})
