// planner.scenario.ts
import assert from 'node:assert/strict'
import { defineScenario } from 'agent-troupe/scenario'

export default defineScenario(async ({ agent, troupe }) => {
  await troupe.waitFor({ type: 'scenario.mark', name: 'worker named' })
  assert.match((await agent.callTool('intercom', { action: 'list' })).text, /^worker /)
})
