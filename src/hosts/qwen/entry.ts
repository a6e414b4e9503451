import type { KnownHost } from '../known-host.ts'
import { MCP_PREFIX, toolsOverMcp } from '../served-tools.ts'
import { qwenProgram } from './program.ts'

export const qwenEntry: KnownHost = {
  program: qwenProgram,
  command: 'qwen',
  usage: 'qwen()',
  create: async (url) => (await import('./index.ts')).qwen(toolsOverMcp(url)),
  toolPrefix: MCP_PREFIX,
}
