import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { toolsOverMcp } from '../kit/served-tools.ts'
import type { KnownHost } from '../known-host.ts'
import { geminiProgram } from './program.ts'

export const geminiEntry: KnownHost = {
  program: geminiProgram,
  command: 'gemini',
  usage: 'gemini()',
  create: async (url) => (await import('./index.ts')).gemini(toolsOverMcp(url)),
  findPlugin: (dir) => (existsSync(join(dir, 'gemini-extension.json')) ? '.' : undefined),
  toolPrefix: 'mcp_task_',
}
