import assert from 'node:assert/strict'
import { defineScenario } from '../../../../src/scenario/index.ts'
import { greeting } from './greeting.js'

export default defineScenario(async ({ agent, role, phase, native, mark }) => {
  assert.equal(native.pid, process.pid)
  const turn = await agent.prompt(greeting)
  await agent.waitFor({ type: 'message.assistant', text: (text: string) => text === turn.text })
  await mark(`${role} ${phase} ${turn.text} ${(await agent.callTool('echo', { text: 'echoed' })).text}`)
})
