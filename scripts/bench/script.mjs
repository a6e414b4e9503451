// What the models say in the benchmarked flow: roster, send, ask and reply, reconnect.
import { fileURLToPath } from 'node:url'
import { text, toolCall } from 'agent-troupe/mock-llm'

export const INTERCOM = fileURLToPath(new URL('../../fixtures/intercom/lib/dsh.js', import.meta.url))

export const scripts = {
  planner: [
    toolCall('intercom', { action: 'send', to: 'worker', message: 'build the parser' }),
    text('sent'),
    toolCall('intercom', { action: 'reply', message: 'spaces' }),
    text('answered'),
  ],
  worker: [
    toolCall('intercom', { action: 'ask', to: 'planner', message: 'tabs or spaces?' }),
    text('spaces then'),
    text('running them'),
  ],
}

/** The flow, on any driver. Both contenders run this, so both do the same work and make the same checks. */
export async function playFlow({ planner, worker, expectText }) {
  const intercom = async (agent, args, expected) => {
    const { text } = await agent.callTool('intercom', args)
    if (!expected.test(text)) throw new Error(`${args.action} gave: ${text}`)
  }
  await Promise.all([
    intercom(planner, { action: 'name', alias: 'planner' }, /planner/),
    intercom(worker, { action: 'name', alias: 'worker' }, /worker/),
  ])
  await Promise.all([
    intercom(planner, { action: 'list' }, /^worker/),
    intercom(worker, { action: 'list' }, /^planner/),
  ])

  await planner.prompt('Hand the parser to the worker')
  await expectText(worker, /Reply from planner: spaces/)
  await expectText(worker, /spaces then/)
  await expectText(planner, /answered/)

  await worker.stop()
  await intercom(planner, { action: 'ask', to: 'worker', message: 'are you there?' }, /not currently connected/)
  await intercom(planner, { action: 'send', to: 'worker', message: 'run the tests' }, /queued/)
  await worker.restart()
  await expectText(worker, /running them/)
}
