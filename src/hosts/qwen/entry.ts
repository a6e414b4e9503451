import { MCP_PREFIX, toolsOverMcp } from '../kit/served-tools.ts'
import { type KnownHost, projectWith } from '../known-host.ts'
import { qwenLayout } from './layout.ts'
import { qwenProgram } from './program.ts'

export const qwenEntry: KnownHost = {
  program: qwenProgram,
  command: 'qwen',
  usage: 'qwen()',
  create: async (url, options) => (await import('./index.ts')).qwen({ ...toolsOverMcp(url), ...options }),
  layout: qwenLayout,
  marketplaceArgs: (dir) => ({ install: (plugin) => ['extensions', 'install', `${dir}:${plugin}`, '--consent'] }),
  findPlugin: projectWith('qwen-extension.json'),
  toolPrefix: MCP_PREFIX,
}
