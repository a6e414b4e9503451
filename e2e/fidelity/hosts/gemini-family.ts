// What Gemini CLI and Qwen Code have in common.

import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

const server = fileURLToPath(new URL('../../../fixtures/fidelity/mcp.js', import.meta.url))
const onFile = (name, more?) => (cwd) => ({ file_path: join(cwd, name), ...more })

export const mcpServers = { fidelity: { command: 'node', args: [server] } }

export const OFFLINE = {
  settings: { privacy: { usageStatisticsEnabled: false }, general: { enableAutoUpdate: false } },
  env: { METADATA_SERVER_DETECTION: 'none' },
}

export const builtInCalls = (editTool, picture) => [
  { name: 'read_file', args: onFile('notes.txt'), result: /milk and honey/ },
  { name: 'write_file', args: onFile('list.txt', { content: 'bread and jam\n' }), result: /list\.txt/ },
  {
    name: editTool,
    args: onFile('list.txt', { old_string: 'jam', new_string: 'butter', instruction: 'Use butter' }),
    result: /list\.txt/,
  },
  { name: 'run_shell_command', args: { command: 'cat list.txt' }, result: /bread and butter/ },
  { name: 'read_file', args: onFile('picture.png'), result: picture },
]
