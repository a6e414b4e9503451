import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { MCP_PREFIX, toolsOverMcp } from '../kit/served-tools.ts'
import type { KnownHost } from '../known-host.ts'
import { claudeCodeProgram } from './program.ts'

export const claudeCodeEntry: KnownHost = {
  program: claudeCodeProgram,
  command: 'claude',
  usage: 'claudeCode()',
  create: async (url) => (await import('./index.ts')).claudeCode(toolsOverMcp(url)),
  findPlugin: (dir) => (existsSync(join(dir, '.claude-plugin', 'plugin.json')) ? '.' : undefined),
  toolPrefix: MCP_PREFIX,
}
