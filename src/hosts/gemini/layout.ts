import type { Layout } from '../kit/parts/layout.ts'

export const geminiLayout: Layout = {
  manifests: ['gemini-extension.json'],
  fileFields: ['contextFileName'],
  skills: { usual: 'skills', needs: ['name', 'description'] },
  commands: { usual: 'commands', files: /\.toml$/, depth: 6, refusesMark: true },
  subagents: { usual: 'agents', files: /^[^_].*\.md$/, needs: ['name', 'description'] },
  hooks: { usual: 'hooks/hooks.json' },
  hookEvents: `SessionStart SessionEnd BeforeAgent AfterAgent BeforeModel AfterModel BeforeToolSelection BeforeTool
    AfterTool Notification PreCompress`.split(/\s+/),
  mcpServers: { field: 'mcpServers' },
}
