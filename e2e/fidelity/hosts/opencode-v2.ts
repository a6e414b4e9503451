import { opencode } from 'agent-troupe/opencode'
import { plainSetup, plugin } from './opencode.ts'

const models = { m: { limit: { context: 200_000, output: 8000 } } }
// These look for model servers and programs on this machine.
const PROBING = ['lmstudio', 'ollama', 'vllm', 'claude-agent']

export default {
  host: opencode({ version: 2, plugins: [plugin] }),
  plainCommand: ({ bin, home, url, hasPlugin }) => ({
    command: [bin, 'run', '--standalone'],
    ...plainSetup(home, hasPlugin, {
      providers: {
        mock: {
          package: '@opencode/ai/providers/openai-compatible',
          settings: { baseURL: `${url}/v1`, apiKey: 'mock' },
          models,
        },
      },
      plugins: PROBING.map((name) => `-opencode.provider.${name}`),
      agents: { title: { disabled: true } },
    }),
  }),
  pluginTool: 'checks',
  // Its grep and glob tools would download ripgrep.
  builtInCalls: [
    { name: 'read', args: { path: 'notes.txt' }, result: /milk and honey/ },
    { name: 'write', args: { path: 'list.txt', content: 'bread and jam\n' }, result: /list\.txt/ },
    { name: 'edit', args: { path: 'list.txt', oldString: 'jam', newString: 'butter' }, result: /list\.txt/ },
    { name: 'shell', args: { command: 'cat list.txt' }, result: /bread and butter/ },
    { name: 'read', args: { path: 'picture.png' }, result: /image/i },
  ],
}
