import { defineScenario } from 'agent-troupe/scenario'

export default defineScenario(async ({ agent, mark }) => {
  await agent.callTool('intercom', { action: 'name', alias: 'worker' })
  await mark('worker named')
})
