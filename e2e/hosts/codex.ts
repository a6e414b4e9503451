import { codex } from 'agent-troupe/codex'
import { toolCall } from 'agent-troupe/mock-llm'

const server = new URL('../../fixtures/notes-plugin/server.mjs', import.meta.url)
const host = codex({ mcpServers: { notes: { command: 'node', args: [server] } } })

export default {
  host,
  tool: { name: 'mcp__notes__echo', args: { text: 'ping' }, result: /^ping$/m },
  approval: { host, step: toolCall('mcp__notes__save', { text: 'milk' }), result: /^saved milk$/ },
}
