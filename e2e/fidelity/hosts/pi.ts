import { fileURLToPath } from 'node:url'
import { pi } from 'agent-troupe/pi'

const plugin = fileURLToPath(new URL('../../../fixtures/fidelity/pi.js', import.meta.url))
const provider = { api: 'openai-completions', apiKey: 'mock', models: [{ id: 'm', input: ['text', 'image'] }] }

export default {
  host: pi({ plugins: [plugin] }),
  plainCommand: ({ bin, url, hasPlugin }) => ({
    command: [
      process.execPath,
      bin,
      '--mode',
      'json',
      '--model',
      'mock/m',
      ...(hasPlugin ? ['--extension', plugin] : []),
    ],
    env: { PI_OFFLINE: '1' },
    files: { '.pi/agent/models.json': JSON.stringify({ providers: { mock: { ...provider, baseUrl: `${url}/v1` } } }) },
  }),
  pluginTool: 'checks',
  builtInCalls: [
    { name: 'read', args: { path: 'notes.txt' }, result: /milk and honey/ },
    { name: 'write', args: { path: 'list.txt', content: 'bread and jam\n' }, result: /list\.txt/ },
    { name: 'edit', args: { path: 'list.txt', edits: [{ oldText: 'jam', newText: 'butter' }] }, result: /list\.txt/ },
    { name: 'bash', args: { command: 'cat list.txt' }, result: /bread and butter/ },
    { name: 'read', args: { path: 'picture.png' }, result: /image/ },
  ],
}
