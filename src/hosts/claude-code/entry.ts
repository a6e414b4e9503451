import { MCP_PREFIX, toolsOverMcp } from '../kit/served-tools.ts'
import { type KnownHost, projectWith } from '../known-host.ts'
import { claudeCodeLayout } from './layout.ts'
import { claudeCodeProgram } from './program.ts'

export const claudeCodeEntry: KnownHost = {
  program: claudeCodeProgram,
  command: 'claude',
  machineSettings: '/etc/claude-code',
  npxPackage: '@anthropic-ai/claude-code',
  usage: 'claudeCode()',
  create: async (url, options) => (await import('./index.ts')).claudeCode({ ...toolsOverMcp(url), ...options }),
  layout: claudeCodeLayout,
  marketplaceArgs: (dir, name) => ({
    add: ['plugin', 'marketplace', 'add', dir],
    install: (plugin) => ['plugin', 'install', `${plugin}@${name}`],
  }),
  findPlugin: projectWith('.claude-plugin/plugin.json'),
  toolPrefix: MCP_PREFIX,
}
