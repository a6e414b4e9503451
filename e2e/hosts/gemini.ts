import { gemini } from 'agent-troupe/gemini'
import { toolCall } from 'agent-troupe/mock-llm'

const server = new URL('../../fixtures/notes-plugin/server.mjs', import.meta.url)
const host = gemini({
  mcpServers: { notes: { command: 'node', args: [server] } },
  settings: { tools: { allowed: ['mcp_notes_echo'] }, context: { fileName: ['AGENTS.md'] } },
})

export default {
  host,
  tool: { name: 'mcp_notes_echo', args: { text: 'ping' }, result: /^ping$/m },
  // It asks for its newest Flash model in place of an older one.
  asksFor: { 'gemini-3.5-flash': 'gemini-3.8-flash' },
  approval: { host, step: toolCall('mcp_notes_save', { text: 'milk' }), result: /^saved milk$/ },
}
