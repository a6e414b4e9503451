import type { KnownHost } from '../known-host.ts'
import { MCP_PREFIX, toolsOverMcp } from '../served-tools.ts'
import { codexProgram } from './program.ts'

export const codexEntry: KnownHost = {
  program: codexProgram,
  create: async (url) => (await import('./index.ts')).codex(toolsOverMcp(url)),
  toolPrefix: MCP_PREFIX,
}
