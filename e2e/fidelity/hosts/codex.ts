import { fileURLToPath } from 'node:url'
import { codex } from 'agent-troupe/codex'
import { stringify } from 'smol-toml'

const server = fileURLToPath(new URL('../../../fixtures/fidelity/mcp.js', import.meta.url))
const fidelity = { command: 'node', args: [server] }
const config = (url, hasPlugin) => ({
  model: 'mock',
  model_provider: 'mock',
  model_providers: { mock: { name: 'mock', base_url: `${url}/v1`, wire_api: 'responses' } },
  sandbox_mode: 'workspace-write',
  mcp_servers: hasPlugin ? { fidelity: { ...fidelity, required: true } } : {},
  // Both would use the network.
  analytics: { enabled: false },
  features: { plugins: false },
})

export default {
  host: codex({ mcpServers: { fidelity } }),
  plainCommand: ({ bin, url, hasPlugin }) => ({
    command: [bin, 'exec', '--skip-git-repo-check'],
    files: { '.codex/config.toml': stringify(config(url, hasPlugin)) },
  }),
  pluginTool: 'mcp__fidelity__checks',
  builtInCalls: [
    { name: 'exec_command', args: { cmd: 'cat notes.txt' }, result: /milk and honey/ },
    { name: 'exec_command', args: { cmd: 'echo bread and butter | tee list.txt' }, result: /bread and butter/ },
    { name: 'view_image', args: { path: 'picture.png' }, result: /^$/ },
  ],
}
