import { claudeCode } from 'agent-troupe/claude-code'
import { toolCall } from 'agent-troupe/mock-llm'

const server = new URL('../../fixtures/notes-plugin/server.mjs', import.meta.url)
const host = claudeCode({
  allowedTools: ['mcp__notes__echo'],
  mcpServers: { notes: { command: 'node', args: [server] } },
})

export default {
  host,
  tool: { name: 'mcp__notes__echo', args: { text: 'ping' }, result: /^ping$/m },
  // It sends a request once more after a 400, whatever its settings.
  errorStatus: 403,
  approval: { host, step: toolCall('mcp__notes__save', { text: 'milk' }), result: /^saved milk$/ },
}
