import { gemini } from 'agent-troupe/gemini'
import { builtInCalls, mcpServers, OFFLINE } from './gemini-family.ts'

const settings = { ...OFFLINE.settings, security: { auth: { selectedType: 'gemini-api-key' } } }

export default {
  host: gemini({ mcpServers }),
  needsProxy: true,
  plainCommand: ({ bin, url, hasPlugin }) => ({
    command: [process.execPath, bin, '--model=gemini-2.5-pro', '--yolo', '--prompt'],
    env: { ...OFFLINE.env, GEMINI_CLI_TRUST_WORKSPACE: 'true', GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: 'mock' },
    files: { '.gemini/settings.json': JSON.stringify({ ...settings, ...(hasPlugin && { mcpServers }) }), '.env': '' },
  }),
  pluginTool: 'mcp_fidelity_checks',
  builtInCalls: builtInCalls('replace', /Binary content|^$/),
}
