import type { Layout } from '../kit/parts/layout.ts'

export const qwenLayout: Layout = {
  manifests: ['qwen-extension.json', 'gemini-extension.json', '.claude-plugin/plugin.json'],
  fileFields: ['contextFileName'],
  skills: { usual: 'skills' },
  commands: { usual: 'commands', files: /\.(md|toml)$/, depth: 6 },
  subagents: { usual: 'agents' },
  hooks: { usual: 'hooks/hooks.json', field: 'hooks' },
  mcpServers: { field: 'mcpServers' },
}
