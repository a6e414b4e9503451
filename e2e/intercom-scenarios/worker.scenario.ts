import assert from 'node:assert/strict'
import { defineScenario } from 'agent-troupe/scenario'

export default defineScenario((context) => (context.phase === 1 ? firstLife(context) : relaunched(context)))

async function firstLife({ agent, troupe, mark }) {
  await agent.callTool('intercom', { action: 'name', alias: 'worker' })
  await mark('worker named')
  await troupe.waitFor({ type: 'scenario.mark', name: 'planner named' })
  const roster = await agent.callTool('intercom', { action: 'list' })

  const relay = await agent.waitFor({ type: 'message.user', source: 'intercom', text: /build the parser/ })
  assert.ok(roster.text.startsWith(`planner (${relay.details.sessionId})`), roster.text)

  await troupe.waitFor({ type: 'scenario.mark', name: 'question read' })
  const isResult = ({ type }) => type === 'tool.result'
  const early = (await agent.sessionLog()).find(isResult)
  assert.ok(!early, `ask returned before the reply: ${early?.text}`)
  await mark('still blocked')
  await agent.idle()
  assert.equal((await agent.sessionLog()).find(isResult).text, 'Reply from planner: spaces')
}

async function relaunched({ agent, native }) {
  assert.equal(native.agent.session.id, agent.session)
  await agent.waitFor({ type: 'message.user', source: 'intercom', text: /run the tests/ })
  await agent.idle()
  const mail = (await agent.sessionLog()).filter(
    ({ type, text }) => type === 'message.user' && /run the tests/.test(text),
  )
  assert.equal(mail.length, 1, 'the queued message arrives exactly once')
}
