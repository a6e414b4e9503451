import assert from 'node:assert/strict'
import { defineScenario } from 'agent-troupe/scenario'

export default defineScenario(async ({ agent, troupe, mark }) => {
  const intercom = (args) => agent.callTool('intercom', args)
  await intercom({ action: 'name', alias: 'planner' })
  await mark('planner named')
  await troupe.waitFor({ type: 'scenario.mark', name: 'worker named' })
  assert.match((await intercom({ action: 'list' })).text, /^worker /)

  const { events } = await agent.prompt('Hand the parser to the worker')
  assert.equal(events.find(({ type }) => type === 'tool.result').text, 'Message sent to worker')

  await agent.waitFor({ type: 'message.user', source: 'intercom', text: /tabs or spaces/ })
  await agent.idle()
  await mark('question read')
  await troupe.waitFor({ type: 'scenario.mark', name: 'still blocked' })
  await intercom({ action: 'reply', message: 'spaces' })

  await troupe.waitFor({ type: 'process.exit', agent: 'worker' })
  const ask = await intercom({ action: 'ask', to: 'worker', message: 'are you there?' })
  assert.match(ask.text, /not currently connected/)
  assert.match((await intercom({ action: 'send', to: 'worker', message: 'run the tests' })).text, /queued/)
  await mark('mail queued')

  await agent.waitFor({ type: 'message.user', source: 'intercom', text: /all green/ })
  await agent.idle()
})
