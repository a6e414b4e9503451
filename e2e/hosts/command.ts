import { command } from 'agent-troupe'

export default {
  host: command({
    command: new URL('../../fixtures/sdk-agent/src/agent.ts', import.meta.url),
    ready: /is listening/,
    formatPrompt: JSON.stringify,
  }),
  tool: { name: 'echo', args: { text: 'ping' }, result: /^ping$/ },
}
