import { dsh } from 'agent-troupe/dsh'
import { text, toolCall } from 'agent-troupe/mock-llm'
import { expect, test } from 'agent-troupe/vitest'
import { messages } from './intercom-messages.ts'

const host = dsh({
  profile: 'minimal',
  plugins: ['../fixtures/intercom/lib/dsh.js'],
  env: { INTERCOM_BUGS: process.env.INTERCOM_BUGS },
})
const fields = { 'tool.call': ['args.action'] }
const intercom = (action, message?, to?) => toolCall('intercom', { action, message, to })

test.override({ troupeOptions: { messages, reuse: 'file' } })

async function spawnPair(troupe, planner, worker) {
  const agents = await troupe.spawn({ planner: { host, script: planner }, worker: { host, script: worker } })
  for (const alias of ['planner', 'worker']) await agents[alias].callTool('intercom', { action: 'name', alias })
  return agents
}

test('golden roster', async ({ troupe }) => {
  const script = [intercom('list'), text('seen')]
  const { planner, worker } = await spawnPair(troupe, script, script)

  await Promise.all([planner.prompt('Who is there?'), worker.prompt('Who is there?')])

  await expect(troupe).toMatchGoldenTrace('roster', { prevents: 'listing the peers fails, or wakes one', fields })
})

test('golden send', async ({ troupe }) => {
  // #region pair
  const send = toolCall('intercom', { action: 'send', to: 'worker', message: 'build the parser' })
  const { planner, worker } = await troupe.spawn({
    planner: { host, script: [send, text('sent')] },
    worker: { host, script: [text('on it')] },
  })
  await planner.callTool('intercom', { action: 'name', alias: 'planner' })
  await worker.callTool('intercom', { action: 'name', alias: 'worker' })

  // #region send
  await planner.prompt('Hand the parser to the worker')
  await worker.waitFor({ type: 'turn.end' })
  // #endregion

  await expect(worker).toHaveEventCount({ type: 'message.user', source: 'intercom', text: /build the parser/ }, 1)
  // #endregion

  // #region send
  await expect(troupe).toMatchGoldenTrace('send', {
    prevents: 'a message is lost, or arrives twice',
    fields: { 'tool.call': ['args.action'] },
  })
  // #endregion
})

test('golden ask', async ({ troupe }) => {
  const { worker } = await spawnPair(
    troupe,
    [intercom('reply', 'spaces'), text('answered')],
    [intercom('ask', 'tabs or spaces?', 'planner'), text('spaces then')],
  )

  await worker.prompt('Ask about the style')

  await expect(troupe).toMatchGoldenTrace('ask', { prevents: 'an ask returns without its reply', fields })
})

test.for(['stop', 'kill'])('golden reconnect after a %s', async (end, { troupe }) => {
  const { planner, worker } = await spawnPair(
    troupe,
    [intercom('ask', 'there?', 'worker'), intercom('send', 'run the tests', 'worker'), text('noted'), text('thanks')],
    [text('ready'), intercom('send', 'all green', 'planner'), text('done')],
  )
  await worker.prompt('Get ready')

  await worker[end]()
  await planner.prompt('Reach the worker')
  await worker.restart()
  await planner.waitFor({ type: 'message.assistant', text: 'thanks' })

  await expect(troupe).toMatchGoldenTrace(`reconnect-${end}`, {
    prevents: 'mail for an absent agent is lost, or arrives twice',
    fields,
  })
})
