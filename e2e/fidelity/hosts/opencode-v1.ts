import { opencode } from 'agent-troupe/opencode'
import { plainSetup, plugin } from './opencode.ts'

const models = {
  m: { limit: { context: 200_000, output: 8000 }, modalities: { input: ['text', 'image'], output: ['text'] } },
}

export default {
  host: opencode({ version: 1, plugins: [plugin] }),
  plainCommand: ({ bin, home, url, hasPlugin }) => ({
    command: [bin, 'run'],
    ...plainSetup(home, hasPlugin, {
      enabled_providers: ['mock'],
      provider: {
        mock: { npm: '@ai-sdk/openai-compatible', options: { baseURL: `${url}/v1`, apiKey: 'mock' }, models },
      },
      agent: { title: { disable: true } },
    }),
  }),
  pluginTool: 'checks',
  // Its grep and glob tools would download ripgrep.
  builtInCalls: [
    { name: 'read', args: { filePath: 'notes.txt' }, result: /milk and honey/ },
    { name: 'write', args: { filePath: 'list.txt', content: 'bread and jam\n' }, result: /success/ },
    { name: 'edit', args: { filePath: 'list.txt', oldString: 'jam', newString: 'butter' }, result: /success/ },
    { name: 'bash', args: { command: 'cat list.txt' }, result: /bread and butter/ },
    { name: 'read', args: { filePath: 'picture.png' }, result: /image/i },
  ],
}
