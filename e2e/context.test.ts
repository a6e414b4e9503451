// What a model is shown after a compaction and in a new session, and what a subagent's model is told.
import { claudeCode } from 'agent-troupe/claude-code'
import { codex } from 'agent-troupe/codex'
import { dsh } from 'agent-troupe/dsh'
import { gemini } from 'agent-troupe/gemini'
import { gate, repeat, text, toolCall, when } from 'agent-troupe/mock-llm'
import { opencode } from 'agent-troupe/opencode'
import { pi } from 'agent-troupe/pi'
import { qwen } from 'agent-troupe/qwen'
import { expect, test } from 'agent-troupe/vitest'
import { isQuick, isSelected } from './hosts/selection.ts'

const HOSTS = [dsh(), opencode({ version: 1 }), opencode({ version: 2 }), pi(), codex(), claudeCode(), gemini(), qwen()]
// A host keeps a conversation that is shorter than its summary would be.
const OLD_ANSWER = `Old answer. ${Array.from({ length: 1500 }, (_, index) => index * 7919).join(' ')}`

for (const host of HOSTS) {
  const { name, unsupported = {} } = host

  test.runIf(isSelected(name) && !isQuick)(
    `${name}: compact(), clear() and a restart`,
    async ({ troupe }) => {
      const { agent } = await troupe.spawn({ agent: { host, script: [text(OLD_ANSWER), repeat(text('ok'))] } })
      await agent.prompt('First words')
      await agent.prompt('Second words')
      await expect(agent).toHaveInContext('Old answer', { times: 1 })

      if (unsupported.compact) await expect(agent.compact()).rejects.toThrow(unsupported.compact)
      else {
        await agent.compact()
        await agent.prompt('Go on')
        await expect(agent).not.toHaveInContext('Old answer')
        await expect(agent).toHaveInContext(/part of a test|Go on with the conversation/)
      }

      if (unsupported.clear) return expect(agent.clear()).rejects.toThrow(unsupported.clear)
      const { session } = agent
      await agent.clear()
      const turn = await agent.prompt('New words')
      expect(agent.session).not.toBe(session)
      await expect(turn.events).toHaveEvent({ type: 'message.assistant', text: 'ok', session: agent.session })
      await expect(await agent.sessionLog()).toHaveEvent({ type: 'message.user', text: 'New words' })
      await expect(await agent.sessionLog(session)).toHaveEvent({ type: 'message.user', text: 'Second words' })

      await agent.restart()
      await agent.prompt('Again')
      await expect(agent).toHaveInContext('New words', { times: 1 })
      await expect(agent).not.toHaveInContext(/First words|Second words|part of a test/)
    },
    120_000,
  )
}

for (const [name, make] of [
  ['claude-code', claudeCode],
  ['qwen', qwen],
]) {
  test.runIf(isSelected(name))(
    `${name}: a hook restores its rules, and the agent follows /clear`,
    async ({ troupe }) => {
      const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'echo House rules' }] }] }
      const { agent } = await troupe.spawn({ agent: { host: make({ hooks }), script: [repeat(text('ok'))] } })
      await expect(agent.compact()).rejects.toThrow('did not compact')
      await agent.prompt('Old words')

      await agent.compact()
      await agent.prompt('Go on')
      await expect(agent).toHaveInContext('House rules', { times: 1 })

      await agent.prompt('/clear')
      const { session } = agent
      await agent.prompt('New words')
      expect(agent.llm.requests.at(-1).session).toBe(session)
      await expect(agent).toHaveEvent({ type: 'hook', name: 'SessionStart', input: { source: 'clear' }, session })
      await expect(await agent.sessionLog()).toHaveEvent({ type: 'message.user', text: 'New words' })
    },
    60_000,
  )
}

test.runIf(isSelected('claude-code'))('a subagent has one session, with all that it is told', async ({ troupe }) => {
  const held = gate(toolCall('Bash', { command: 'ls' }))
  const start = toolCall('Agent', { name: 'ann', description: 'job', prompt: 'JOB' })
  const script = [
    when('START', start, toolCall('SendMessage', { to: 'ann', message: 'DOWN' }), text('spawned')),
    when('JOB', held, text('FINAL')),
    text('noted'),
  ]
  const hooks = { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: 'true' }] }] }
  const { lead } = await troupe.spawn({ lead: { host: claudeCode({ hooks }), script } })

  const turn = lead.prompt('START')
  await lead.waitFor({ type: 'message.assistant', text: 'spawned' })
  held.release()
  await turn

  const { callId: session } = await lead.waitFor({ type: 'tool.call', name: 'Agent' })
  await expect(lead).toHaveEventsInOrder([
    { type: 'message.user', text: 'JOB', session },
    { type: 'tool.result', name: 'Bash', session },
    { type: 'message.user', text: 'DOWN', source: 'coordinator', session },
    { type: 'message.assistant', text: 'FINAL', session },
    { type: 'message.user', text: /FINAL/, source: 'task-notification', session: lead.session },
    { type: 'message.assistant', text: 'noted' },
  ])
  await expect(lead).toHaveEvent({ type: 'llm.request', text: 'JOB', session })
  await expect(lead).toHaveEvent({ type: 'hook', session })
  await expect(lead).toHaveEventCount({ type: 'message.user' }, 4)
  await expect(lead).not.toHaveInContext('Bash completed')
})
