import { httpError, text, toolCall } from '../../mock-llm/index.ts'
import { expect, test } from '../../src/vitest/index.ts'
import { host } from '../support/toy/toy.ts'

test.override({
  troupeOptions: {
    messages: {
      sent: ({ name, args }) => name === 'echo' && { key: args.text, to: 'bob' },
      delivered: ({ source, text }) => source === 'peer' && text,
    },
  },
})

test('a released golden trace still matches its run', async ({ troupe }) => {
  const { alice, bob } = await troupe.spawn({
    alice: { host, script: [toolCall('echo', { text: 'hello' }), text('sent')] },
    bob: { host, script: [text('got it')] },
  })
  await alice.prompt('Greet bob')
  await bob.callTool('wake', { text: 'hello' })
  await bob.waitFor({ type: 'turn.end' })
  await bob.restart()

  await expect(troupe).toMatchGoldenTrace('released', {
    prevents: 'a released golden trace no longer matches',
    fields: { 'tool.call': ['name', 'args.text'], 'message.assistant': ['text'] },
  })
})

test('a golden trace of a run with faults still matches', async ({ troupe }) => {
  const { alice, bob } = await troupe.spawn({
    alice: { host, script: [httpError(500), toolCall('echo', { text: 'again' }), text('sent')] },
    bob: { host, script: [text('got it')] },
  })
  await alice.prompt('Fail').catch(() => {})
  await alice.prompt('Greet bob')
  await bob.callTool('wake', { text: 'again' })
  await bob.waitFor({ type: 'turn.end' })
  await bob.kill()

  await expect(troupe).toMatchGoldenTrace('133774a', { prevents: 'a released golden trace no longer matches' })
})
