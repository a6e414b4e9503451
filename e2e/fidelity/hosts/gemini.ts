import { gemini } from 'agent-troupe/gemini'
import { builtInCalls, mcpServers, OFFLINE } from './gemini-family.ts'

const settings = { ...OFFLINE.settings, mcpServers, security: { auth: { selectedType: 'gemini-api-key' } } }

export default {
  host: gemini({ mcpServers }),
  needsProxy: true,
  plainCommand: ({ bin }) => ({
    command: [bin, '--model=gemini-2.5-pro', '--yolo', '--prompt'],
    env: { ...OFFLINE.env, GEMINI_CLI_TRUST_WORKSPACE: 'true' },
    files: { '.gemini/settings.json': JSON.stringify(settings), '.env': '' },
  }),
  pluginTool: 'mcp_fidelity_checks',
  builtInCalls: builtInCalls('replace', /Binary content|^$/),
}
