import { dsh } from 'agent-troupe/dsh'
import { text, toolCall } from 'agent-troupe/mock-llm'
import { expect, test } from 'agent-troupe/vitest'

const host = dsh({ plugins: ['./greet.js'] })

test('the model can greet', async ({ troupe }) => {
  const script = [toolCall('greet', { name: 'Ada' }), text('done')]
  const { agent } = await troupe.spawn({ agent: { host, script } })

  await agent.prompt('Greet Ada')

  await expect(agent).toHaveEvent({ type: 'tool.result', name: 'greet', text: 'Hello, Ada' })
})
