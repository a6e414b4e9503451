import { qwen } from 'agent-troupe/qwen'
import { builtInCalls, mcpServers, OFFLINE } from './gemini-family.ts'

// It shows pictures only to a model that is said to see them.
const model = { generationConfig: { modalities: { image: true } } }
const settings = {
  ...OFFLINE.settings,
  model,
  memory: { enableManagedAutoMemory: false },
  tools: { toolSearch: { enabled: false } },
}
// With --prompt it would run a command through pipes, which it stops reading at the exit, even if output is left.
// Over ACP it uses a terminal, and so it does with this setting.
const tools = { ...settings.tools, shell: { enableInteractiveShell: true } }

export default {
  host: qwen({ mcpServers, settings: { model } }),
  needsProxy: true,
  plainCommand: ({ bin, url, hasPlugin }) => ({
    command: [process.execPath, bin, '--auth-type=openai', '--model=mock', '--yolo', '--prompt'],
    env: { ...OFFLINE.env, QWEN_CODE_DISABLE_PRECONNECT: '1', OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: 'mock' },
    files: { '.qwen/settings.json': JSON.stringify({ ...settings, ...(hasPlugin && { mcpServers, tools }) }) },
  }),
  pluginTool: 'mcp__fidelity__checks',
  builtInCalls: builtInCalls('edit', /[iI]mage|^$/),
}
