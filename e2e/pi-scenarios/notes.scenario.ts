import assert from 'node:assert/strict'
import { defineScenario } from 'agent-troupe/scenario'

export default defineScenario(async ({ agent, native }) => {
  assert.equal(native.session.sessionId, agent.session)
  assert.ok(native.pi.getActiveTools().includes('note'))
  assert.deepEqual((await agent.callTool('note', { text: 'milk' })).details, { count: 1 })
  assert.equal((await agent.prompt('Hello from inside')).text, 'hello')
})
