import { MCP_PREFIX, toolsOverMcp } from '../kit/served-tools.ts'
import { type KnownHost, projectWith } from '../known-host.ts'
import { codexLayout } from './layout.ts'
import { codexProgram } from './program.ts'

export const codexEntry: KnownHost = {
  program: codexProgram,
  command: 'codex',
  machineSettings: '/etc/codex',
  npxPackage: '@openai/codex',
  usage: 'codex()',
  create: async (url, options) => (await import('./index.ts')).codex({ ...toolsOverMcp(url), ...options }),
  // Codex offers `apply_patch` only to a model that it knows.
  optionsFor: (parts) =>
    parts.some(({ kind, name }) => kind === 'hooks' && name.endsWith('ToolUse'))
      ? { config: { model: 'gpt-5.5' } }
      : undefined,
  layout: codexLayout,
  marketplaceArgs: (dir, name) => ({
    add: ['plugin', 'marketplace', 'add', dir],
    install: (plugin) => ['plugin', 'add', `${plugin}@${name}`],
  }),
  findPlugin: projectWith('.codex-plugin/plugin.json'),
  toolPrefix: MCP_PREFIX,
}
