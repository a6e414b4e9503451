import { MCP_PREFIX, toolsOverMcp } from '../kit/served-tools.ts'
import { type KnownHost, projectWith } from '../known-host.ts'
import { codexLayout } from './layout.ts'
import { codexProgram } from './program.ts'

export const codexEntry: KnownHost = {
  program: codexProgram,
  command: 'codex',
  npxPackage: '@openai/codex',
  usage: 'codex()',
  create: async (url) => (await import('./index.ts')).codex(toolsOverMcp(url)),
  layout: codexLayout,
  findPlugin: projectWith('.codex-plugin/plugin.json'),
  toolPrefix: MCP_PREFIX,
}
