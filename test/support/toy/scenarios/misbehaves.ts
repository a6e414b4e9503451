import assert from 'node:assert/strict'
import { defineScenario } from '../../../../src/scenario/index.ts'

export default defineScenario(async ({ agent, role }) => {
  if (role === 'asserts') assert.equal(1 + 1, 3, 'the sum is off')
  if (role === 'waits') await agent.waitFor({ type: 'message.user', text: /never/ })
  if (role === 'exits') process.exit(0)
  if (role === 'spins') for (;;);
  if (role === 'throws') throw 'a bare string'
  if (role === 'forgets') agent.waitFor({ type: 'turn.end' })
  if (role === 'ignores') await Promise.all([void agent.waitFor({ type: 'nope' }), agent.idle()])
  if (role === 'is vague') await agent.waitFor({ type: 'message.user', details: { id: undefined } })
  if (role === 'looks back') {
    await agent.prompt('one')
    await agent.waitFor({ type: 'turn.end' }, { after: (await agent.sessionLog()).at(-1), timeout: 50 })
  }
})
