import type { Layout } from '../kit/parts/layout.ts'

export const qwenLayout: Layout = {
  manifests: ['qwen-extension.json', 'gemini-extension.json', '.claude-plugin/plugin.json'],
  marketplaces: ['.claude-plugin/marketplace.json'],
  fileFields: ['contextFileName'],
  skills: { usual: 'skills', needs: ['name', 'description'], names: /^\S+$/ },
  commands: { usual: 'commands', files: /\.(md|toml)$/, depth: 6 },
  subagents: { usual: 'agents', needs: ['name', 'description'] },
  hooks: { usual: 'hooks/hooks.json', field: 'hooks' },
  hookEvents: `SessionStart SessionEnd SessionDelete UserPromptSubmit UserPromptExpansion PreToolUse PostToolUse
    PostToolUseFailure PostToolBatch PermissionRequest PermissionDenied Notification MessageDisplay Stop StopFailure
    SubagentStart SubagentStop PreCompact PostCompact TodoCreated TodoCompleted InstructionsLoaded`.split(/\s+/),
  mcpServers: { field: 'mcpServers' },
}
