import { toolCall } from 'agent-troupe/mock-llm'
import { pi } from 'agent-troupe/pi'

const host = pi({ plugins: [new URL('../../fixtures/pi-extensions/tools.js', import.meta.url)] })

export default {
  host,
  tool: { name: 'echo', args: { text: 'ping' }, result: /^ping$/ },
  approval: { host, step: toolCall('guarded'), result: /ran with permission/ },
}
