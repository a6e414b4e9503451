import { fileURLToPath } from 'node:url'
import { claudeCode } from 'agent-troupe/claude-code'

const server = fileURLToPath(new URL('../../../fixtures/fidelity/mcp.js', import.meta.url))
const mcpServers = { fidelity: { command: 'node', args: [server] } }

export default {
  host: claudeCode({ mcpServers }),
  plainCommand: ({ bin, home, url, hasPlugin }) => ({
    command: [
      bin,
      ...(hasPlugin ? [`--mcp-config=${JSON.stringify({ mcpServers })}`] : []),
      '--allowedTools=Read,Write,Edit,Bash,mcp__fidelity',
      '--print',
    ],
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: 'mock',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      // It would otherwise keep files and sockets in /tmp.
      CLAUDE_CODE_TMPDIR: `${home}/tmp`,
      XDG_RUNTIME_DIR: `${home}/tmp`,
    },
  }),
  pluginTool: 'mcp__fidelity__checks',
  builtInCalls: [
    { name: 'Read', args: { file_path: 'notes.txt' }, result: /milk and honey/ },
    { name: 'Write', args: { file_path: 'list.txt', content: 'bread and jam\n' }, result: /list\.txt/ },
    { name: 'Edit', args: { file_path: 'list.txt', old_string: 'jam', new_string: 'butter' }, result: /list\.txt/ },
    { name: 'Bash', args: { command: 'cat list.txt' }, result: /bread and butter/ },
    { name: 'Read', args: { file_path: 'picture.png' }, result: /^$/ },
  ],
}
