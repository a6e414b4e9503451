import type { Layout } from '../kit/parts/layout.ts'

export const claudeCodeLayout: Layout = {
  manifests: ['.claude-plugin/plugin.json'],
  needsNoManifest: true,
  otherFiles: ['SKILL.md', '.lsp.json', 'output-styles', 'themes', 'monitors', 'workflows'],
  marketplaces: ['.claude-plugin/marketplace.json'],
  skills: { usual: 'skills', field: 'skills', readsBoth: true },
  commands: { usual: 'commands', field: 'commands', depth: 6, areSkills: true },
  subagents: { usual: 'agents', field: 'agents', depth: 6 },
  hooks: { usual: 'hooks/hooks.json', field: 'hooks', readsBoth: true },
  hookEvents: `Setup SessionStart SessionEnd UserPromptSubmit UserPromptExpansion PreToolUse PostToolUse
    PostToolUseFailure PostToolBatch PermissionRequest PermissionDenied Notification MessageDisplay Stop StopFailure
    Interrupt SubagentStart SubagentStop TeammateIdle TaskCreated TaskCompleted PreCompact PostCompact PreModelSwitch
    PostModelSwitch Elicitation ElicitationResult ConfigChange InstructionsLoaded WorktreeCreate WorktreeRemove
    CwdChanged FileChanged DirectoryAdded PreSkillShellCommand`.split(/\s+/),
  mcpServers: { usual: '.mcp.json', field: 'mcpServers', readsBoth: true },
}
