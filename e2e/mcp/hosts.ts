import { claudeCode } from 'agent-troupe/claude-code'
import { codex } from 'agent-troupe/codex'
import { dsh } from 'agent-troupe/dsh'
import { gemini } from 'agent-troupe/gemini'
import { opencode } from 'agent-troupe/opencode'
import { pi } from 'agent-troupe/pi'
import { qwen } from 'agent-troupe/qwen'
import { isSelected } from '../hosts/selection.ts'

const factories = {
  dsh,
  pi,
  'opencode-v1': (options) => opencode({ ...options, version: 1 }),
  'opencode-v2': (options) => opencode({ ...options, version: 2 }),
  codex,
  'claude-code': claudeCode,
  gemini,
  qwen,
}

/** The name and the factory of each selected host that takes `mcpServers`. */
export const mcpHosts = Object.entries(factories).filter(([name]) => isSelected(name))
