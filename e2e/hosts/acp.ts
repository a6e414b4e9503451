import { acp } from 'agent-troupe/acp'
import { toolCall } from 'agent-troupe/mock-llm'

const host = acp({ command: new URL('../../fixtures/acp-agent/agent.js', import.meta.url) })

export default {
  host,
  tool: { name: 'echo', args: { text: 'ping' }, result: /^ping$/ },
  approval: { host, step: toolCall('guarded'), result: /ran with permission/ },
}
