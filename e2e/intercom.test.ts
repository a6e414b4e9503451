import { dsh } from 'agent-troupe/dsh'
import { gate, text, toolCall } from 'agent-troupe/mock-llm'
import { expect, test } from 'agent-troupe/vitest'

const host = dsh({
  plugins: ['../fixtures/intercom/lib/dsh.js'],
  // Set by intercom-sabotage.test.ts, which shows that each of these tests can fail.
  env: { INTERCOM_BUGS: process.env.INTERCOM_BUGS },
})

async function spawnPair(troupe, scripts = {}) {
  const agents = await troupe.spawn({
    planner: { host, script: scripts.planner },
    worker: { host, script: scripts.worker },
  })
  await agents.planner.callTool('intercom', { action: 'name', alias: 'planner' })
  await agents.worker.callTool('intercom', { action: 'name', alias: 'worker' })
  return agents
}

test('roster: two processes see each other', async ({ troupe }) => {
  const script = [toolCall('intercom', { action: 'list' }), text('seen')]
  const { planner, worker } = await spawnPair(troupe, { planner: script, worker: script })

  await Promise.all([planner.prompt('Who is there?'), worker.prompt('Who is there?')])

  expect(planner.pid).not.toBe(worker.pid)
  await expect(await planner.sessionLog()).toHaveEvent({
    type: 'tool.result',
    text: `worker (${worker.session}) ${worker.cwd}`,
  })
  await expect(await worker.sessionLog()).toHaveEvent({
    type: 'tool.result',
    text: `planner (${planner.session}) ${planner.cwd}`,
  })
})

test('send: a message wakes the worker', async ({ troupe }) => {
  const { planner, worker } = await spawnPair(troupe, {
    planner: [toolCall('intercom', { action: 'send', to: 'worker', message: 'build the parser' }), text('sent')],
    worker: [text('on it')],
  })
  const relay = {
    type: 'message.user',
    source: 'intercom',
    details: { sessionId: planner.session },
    text: /build the parser/,
  } as const

  await planner.prompt('Hand the parser to the worker')

  await expect(await planner.sessionLog()).toHaveEvent({ type: 'tool.result', text: 'Message sent to worker' })
  await expect(worker).toHaveEventCount(relay, 1)
  await expect(await worker.sessionLog()).toHaveEventsInOrder([
    relay,
    { type: 'message.assistant', text: 'on it' },
    { type: 'turn.end', status: 'completed' },
  ])
})

test('ask: the worker is blocked until the planner replies', async ({ troupe }) => {
  const thinking = gate()
  const { planner, worker } = await spawnPair(troupe, {
    worker: [toolCall('intercom', { action: 'ask', to: 'planner', message: 'tabs or spaces?' }), text('spaces then')],
    planner: [thinking, toolCall('intercom', { action: 'reply', message: 'spaces' }), text('answered')],
  })

  const turn = worker.prompt('Ask about the style')

  // The planner has the question, and its model has yet to answer.
  const pending = thinking.arrived.then(() => worker.callTool('intercom', { action: 'pending' }))
  await expect(worker).not.toHaveEvent({ type: 'tool.result' }, { until: pending })
  await expect(await worker.sessionLog()).toHaveEvent({ type: 'tool.call', args: { action: 'ask' } })
  await expect(await planner.sessionLog()).toHaveEvent({
    type: 'message.user',
    source: 'intercom',
    text: /tabs or spaces/,
  })

  thinking.release()

  expect((await turn).text).toBe('spaces then')
  await expect(await worker.sessionLog()).toHaveEvent({ type: 'tool.result', text: 'Reply from planner: spaces' })
})

test.for(['stop', 'kill'])('reconnect: after a %s the worker gets its mail once', async (end, { troupe }) => {
  const { planner, worker } = await spawnPair(troupe, {
    planner: [
      toolCall('intercom', { action: 'ask', to: 'worker', message: 'are you there?' }),
      toolCall('intercom', { action: 'send', to: 'worker', message: 'run the tests' }),
      text('left a note'),
      text('thanks'),
    ],
    worker: [
      text('ready'),
      toolCall('intercom', { action: 'send', to: 'planner', message: 'all green' }),
      text('done'),
    ],
  })
  await worker.prompt('Get ready')
  const { session, cwd, pid } = worker
  const mail = { type: 'message.user', source: 'intercom', text: /run the tests/ } as const

  await worker[end]()
  await planner.prompt('Reach the worker')

  await expect(await planner.sessionLog()).toHaveEventsInOrder([
    { type: 'tool.result', isError: true, text: /not currently connected/ },
    { type: 'tool.result', isError: false, text: /queued for worker/ },
  ])
  await expect(await worker.sessionLog()).not.toHaveEvent(mail)

  await worker.restart()

  await expect(worker).toHaveEventCount(mail, 1)
  await expect(planner).toHaveEvent({ type: 'message.user', source: 'intercom', text: /all green/ })
  await expect(await worker.sessionLog()).toHaveEventCount(mail, 1)
  await expect(await worker.sessionLog()).toHaveEventsInOrder([{ text: 'ready' }, mail, { text: 'done' }])
  expect(worker.pid).not.toBe(pid)
  expect((await planner.callTool('intercom', { action: 'list' })).text).toBe(`worker (${session}) ${cwd}`)
})
