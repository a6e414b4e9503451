import { qwen } from 'agent-troupe/qwen'
import { builtInCalls, mcpServers, OFFLINE } from './gemini-family.ts'

// It shows pictures only to a model that is said to see them.
const model = { generationConfig: { modalities: { image: true } } }
const settings = {
  ...OFFLINE.settings,
  mcpServers,
  model,
  memory: { enableManagedAutoMemory: false },
  tools: { toolSearch: { enabled: false } },
}

export default {
  host: qwen({ mcpServers, settings: { model } }),
  needsProxy: true,
  plainCommand: ({ bin }) => ({
    command: [bin, '--auth-type=openai', '--model=mock', '--yolo', '--prompt'],
    env: { ...OFFLINE.env, QWEN_CODE_DISABLE_PRECONNECT: '1' },
    files: { '.qwen/settings.json': JSON.stringify(settings) },
  }),
  pluginTool: 'mcp__fidelity__checks',
  builtInCalls: builtInCalls('edit', /[iI]mage|^$/),
}
