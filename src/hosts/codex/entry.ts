import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { MCP_PREFIX, toolsOverMcp } from '../kit/served-tools.ts'
import type { KnownHost } from '../known-host.ts'
import { codexProgram } from './program.ts'

export const codexEntry: KnownHost = {
  program: codexProgram,
  command: 'codex',
  usage: 'codex()',
  create: async (url) => (await import('./index.ts')).codex(toolsOverMcp(url)),
  findPlugin: (dir) => (existsSync(join(dir, '.codex-plugin', 'plugin.json')) ? '.' : undefined),
  toolPrefix: MCP_PREFIX,
}
