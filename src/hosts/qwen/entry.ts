import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { MCP_PREFIX, toolsOverMcp } from '../kit/served-tools.ts'
import type { KnownHost } from '../known-host.ts'
import { qwenProgram } from './program.ts'

export const qwenEntry: KnownHost = {
  program: qwenProgram,
  command: 'qwen',
  usage: 'qwen()',
  create: async (url) => (await import('./index.ts')).qwen(toolsOverMcp(url)),
  findPlugin: (dir) => (existsSync(join(dir, 'qwen-extension.json')) ? '.' : undefined),
  toolPrefix: MCP_PREFIX,
}
