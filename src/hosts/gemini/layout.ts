import type { Layout } from '../kit/parts/layout.ts'

export const geminiLayout: Layout = {
  manifests: ['gemini-extension.json'],
  fileFields: ['contextFileName'],
  skills: { usual: 'skills' },
  commands: { usual: 'commands', files: /\.toml$/, depth: 6 },
  subagents: { usual: 'agents', files: /^[^_].*\.md$/ },
  hooks: { usual: 'hooks/hooks.json' },
  mcpServers: { field: 'mcpServers' },
}
