import { toolCall } from 'agent-troupe/mock-llm'
import { opencode } from 'agent-troupe/opencode'

export default {
  host: opencode({ version: 1, plugins: [new URL('../../fixtures/opencode-plugins/tools.js', import.meta.url)] }),
  tool: { name: 'echo', args: { text: 'ping' }, result: /^ping$/ },
  approval: {
    host: opencode({ version: 1, config: { permission: { bash: 'ask' } } }),
    step: toolCall('bash', { command: 'echo ran with permission', description: 'Say so' }),
    result: /ran with permission/,
  },
}
