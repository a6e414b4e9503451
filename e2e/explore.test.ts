import type { OperationInput } from 'agent-troupe/explore'
import { gate, text, toolCall, when } from 'agent-troupe/mock-llm'
import { test as base, expect } from 'agent-troupe/vitest'
import { describe } from 'vitest'
import { isQuick } from './hosts/selection.ts'
import { messages } from './intercom-messages.ts'
import { intercomSystem } from './intercom-system.ts'

const test = base.extend({ troupeOptions: { messages } })
const system = intercomSystem()
const intercom = (args) => toolCall('intercom', args)

async function spawnPair(troupe, scripts) {
  const { host } = system.agents.alice
  const agents = await troupe.spawn({
    planner: { host, script: scripts.planner },
    worker: { host, script: scripts.worker },
  })
  await system.setup(agents)
  return agents
}

test('an ask ends in an error when its peer is killed while thinking', async ({ troupe }) => {
  const thinking = gate()
  const { planner, worker } = await spawnPair(troupe, {
    planner: [thinking, text('never said')],
    worker: [intercom({ action: 'ask', to: 'planner', message: 'tabs or spaces?' }), text('my choice then')],
  })

  await Promise.all([planner.kill({ once: thinking }), worker.prompt('Ask about the style')])

  await expect(worker).toHaveEvent({ type: 'tool.result', isError: true, text: /went away before the reply/ })
  await expect(troupe).toKeepGuarantees(['replies'])
})

test('a send outlives a broker that dies with it unread', async ({ troupe }) => {
  const { planner, worker } = await spawnPair(troupe, {
    planner: [intercom({ action: 'send', to: 'worker', message: 'build it' }), text('sent')],
    worker: [text('on it')],
  })
  // #region helper
  const broker = troupe.helper('broker', /broker.main\.js$/)
  await broker.freeze()
  // #endregion

  // #region once
  const killed = broker.kill({ once: { type: 'tool.call', args: { action: 'send' } } })
  await planner.prompt('Hand it over')
  await killed
  // #endregion

  await expect(troupe).toHaveEventsInOrder([
    { type: 'fault', agent: 'broker', kind: 'kill' },
    { type: 'message.user', agent: 'worker', text: /build it/ },
  ])
  await worker.callTool('intercom', { action: 'list' })
  // #region guarantees
  await expect(troupe).toKeepGuarantees(['delivery', 'noDuplicates', 'noPhantoms', 'roster'])
  // #endregion
})

describe.skipIf(isQuick)('exploration', { timeout: 180_000 }, () => {
  // #region explore
  test('the intercom keeps its guarantees', { timeout: 180_000 }, async ({ explore }) => {
    await explore(system, { seed: 1, runs: 3 })
  })
  // #endregion

  test('it keeps them when a model makes the calls', async ({ explore }) => {
    // #region by-model
    function send({ agent, peer, text: message }: OperationInput) {
      const prompt = `Please send "${message}"`
      agent.llm.add(when(prompt, toolCall('intercom', { action: 'send', to: peer.name, message }), text('done')))
      return agent.prompt(prompt)
    }
    // #endregion
    const guarantees = ['delivery', 'noDuplicates', 'order', 'noPhantoms']
    const operations = { send, roster: system.operations.roster }

    await explore({ ...system, guarantees, operations }, { seed: 1, runs: 1, steps: 30 })
  })

  test('a planted bug is found and shrunk', async ({ explore }) => {
    const system = { ...intercomSystem('reverse-mailbox'), faults: ['kill'] }
    const options = { seed: 19, runs: 1, steps: 10, replays: 1 }

    const { finding } = await explore(system, options).catch((error) => error)

    expect(finding).toMatchObject({ broken: 'order', reproduced: 1 })
    expect(finding.steps.map((step) => step.do).join()).toMatch(/^(kill|stop),send,send$/)
  })
})
