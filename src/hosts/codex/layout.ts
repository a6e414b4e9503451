import type { Layout } from '../kit/parts/layout.ts'

export const codexLayout: Layout = {
  manifests: ['.codex-plugin/plugin.json', '.claude-plugin/plugin.json'],
  marketplaces: ['.agents/plugins/marketplace.json', '.claude-plugin/marketplace.json'],
  skills: { usual: 'skills', field: 'skills', depth: 6, needs: ['description'], refusesMark: true },
  hooks: { usual: 'hooks/hooks.json', field: 'hooks' },
  hookEvents: `SessionStart SessionEnd UserPromptSubmit PreToolUse PostToolUse PermissionRequest Stop Interrupt
    SubagentStart SubagentStop PreCompact PostCompact`.split(/\s+/),
  mcpServers: { usual: '.mcp.json', field: 'mcpServers' },
}
