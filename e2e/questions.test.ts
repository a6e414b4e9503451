// Each host's own tool for asking its user. mcp-features.test.ts has the questions of an MCP server.
import { claudeCode } from 'agent-troupe/claude-code'
import { codex } from 'agent-troupe/codex'
import { dsh } from 'agent-troupe/dsh'
import { text, toolCall } from 'agent-troupe/mock-llm'
import { opencode } from 'agent-troupe/opencode'
import { qwen } from 'agent-troupe/qwen'
import { expect, test } from 'agent-troupe/vitest'
import { isQuick, isSelected } from './hosts/selection.ts'

const options = ['Blue', 'Red'].map((label) => ({ label, description: 'A colour' }))
const asked = { question: 'Which colour?', header: 'Colour', options }

const HOSTS = {
  'claude-code': [claudeCode(), 'AskUserQuestion', { multiSelect: false }],
  codex: [
    codex({ config: { features: { default_mode_request_user_input: true } } }),
    'message_user__request_user_input',
    { id: 'c' },
  ],
  dsh: [
    dsh({ overlay: [{ insert: [{ id: 'ask', name: '@deepseek-ai/dsh-tool-ask-user' }] }] }),
    'ask_user_question',
    { id: 'c' },
  ],
  'opencode-v1': [opencode({ version: 1 }), 'question'],
  'opencode-v2': [opencode({ version: 2 }), 'question'],
  qwen: [qwen(), 'ask_user_question', { multiSelect: false }],
}

for (const [name, [host, tool, more]] of Object.entries(HOSTS)) {
  test.runIf(isSelected(name) && !isQuick)(`${name} asks, and its model gets the answer`, async ({ troupe }) => {
    const ask = toolCall(tool, { questions: [{ ...asked, ...more }] })
    // Some hosts end the turn when the user declines.
    const script = [ask, ask, text('done')]
    const { agent } = await troupe.spawn({ agent: { host, script, permissions: 'allow', allowUnusedSteps: true } })

    const turn = agent.prompt('Paint it')
    const question = await agent.waitFor({ type: 'question', text: 'Which colour?', session: agent.session })
    expect(question.fields).toEqual({ 'Which colour?': { type: 'string', required: true, options: ['Blue', 'Red'] } })
    await agent.answer(question, { 'Which colour?': 'Red' })
    await expect(agent).toHaveEvent({ type: 'tool.result', name: tool, isError: false, text: /Red/ })
    await agent.answer(await agent.waitFor({ type: 'question' }, { after: question }), 'deny')

    await expect((await turn).events).toHaveEventCount({ type: 'tool.result', text: /Red/ }, 1)
  })
}
