import { dsh } from 'agent-troupe/dsh'
import { text, toolCall } from 'agent-troupe/mock-llm'
import { gitRepository } from 'agent-troupe/packaging'
import { expect, test } from 'agent-troupe/vitest'
import { BUNDLE_ROW, brokerCommand, INTERCOM } from '../install/intercom.ts'

const { DOD_GIT_URL, DOD_ALLOW_BUILD, DOD_SSH_TO_HTTPS } = process.env
const intercom = (args) => toolCall('intercom', args)

test('installed from a git URL, the plugin carries a send and an ask between two processes', async ({ troupe }) => {
  const path = DOD_GIT_URL || (await gitRepository(troupe, INTERCOM, { include: ['lib'] }))
  const host = dsh({ plugins: [{ path, allowBuild: DOD_ALLOW_BUILD === '1', sshToHttps: DOD_SSH_TO_HTTPS === '1' }] })
  const { planner, worker } = await troupe.spawn({
    planner: {
      host,
      script: [
        intercom({ action: 'send', to: 'worker', message: 'build the parser' }),
        text('sent'),
        intercom({ action: 'ask', to: 'worker', message: 'is it done?' }),
        text('good'),
      ],
    },
    worker: { host, script: [text('on it'), intercom({ action: 'reply', message: 'all green' }), text('answered')] },
  })
  expect(planner.pid).not.toBe(worker.pid)
  for (const agent of [planner, worker]) {
    expect(await agent.api.config()).toContainEqual(BUNDLE_ROW)
    await agent.callTool('intercom', { action: 'name', alias: agent.name })
  }
  expect(await brokerCommand(troupe, planner)).toMatch(/\.dsh.profiles.*node_modules.troupe-intercom.lib/)

  await planner.prompt('Hand the parser to the worker')
  await expect(worker).toHaveEvent({ type: 'message.user', source: 'intercom', text: /build the parser/ })
  await expect(worker).toHaveEvent({ type: 'message.assistant', text: 'on it' })

  await planner.prompt('Ask how it is going')
  await expect(worker).toHaveEvent({ type: 'message.user', source: 'intercom', text: /is it done\?/ })
  await expect(planner).toHaveEvent({ type: 'tool.result', text: 'Reply from worker: all green' })
})
