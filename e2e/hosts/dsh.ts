import { dsh } from 'agent-troupe/dsh'
import { toolCall } from 'agent-troupe/mock-llm'

const host = dsh({ plugins: [new URL('../../fixtures/dsh-plugins/tools.js', import.meta.url)] })

export default {
  host,
  tool: { name: 'echo', args: { text: 'ping' }, result: /^ping$/ },
  approval: { host, step: toolCall('guarded'), result: /ran with permission/ },
}
