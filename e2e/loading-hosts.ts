import { claudeCode } from 'agent-troupe/claude-code'
import { codex } from 'agent-troupe/codex'
import { dsh } from 'agent-troupe/dsh'
import { gemini } from 'agent-troupe/gemini'
import { opencode } from 'agent-troupe/opencode'
import { pi } from 'agent-troupe/pi'
import { qwen } from 'agent-troupe/qwen'
import { test } from 'agent-troupe/vitest'
import { isQuick, isSelected } from './hosts/selection.ts'

export const HOSTS = {
  'claude-code': claudeCode,
  codex,
  gemini,
  qwen,
  pi,
  'opencode-v1': (options) => opencode({ version: 1, ...options }),
  'opencode-v2': (options) => opencode({ version: 2, ...options }),
  dsh,
}

export const MANIFEST = { name: 'pack', version: '1.0.0' }

export const testOn = (name) => test.runIf(isSelected(name) && !isQuick)
export const namesOf = (parts) => parts.map(({ name }) => name).sort()
export const hookFile = (...events) => ({
  hooks: Object.fromEntries(events.map((event) => [event, [{ hooks: [{ type: 'command', command: 'true' }] }]])),
})
/** All that the latest request showed the model. */
export const shownTo = (agent) => JSON.stringify(agent.llm.requests.at(-1))
