import { toolCall } from 'agent-troupe/mock-llm'
import { qwen } from 'agent-troupe/qwen'

const server = new URL('../../fixtures/notes-plugin/server.mjs', import.meta.url)
const host = qwen({
  mcpServers: { notes: { command: 'node', args: [server] } },
  settings: { permissions: { allow: ['mcp__notes__echo'] } },
})

export default {
  host,
  tool: { name: 'mcp__notes__echo', args: { text: 'ping' }, result: /^ping$/m },
  approval: { host, step: toolCall('mcp__notes__save', { text: 'milk' }), result: /^saved milk$/ },
}
