// Codex refuses the whole of a hook's output for one key that it does not know or support.
import { isRecord } from '../../base/values.ts'
import type { HookOutput, HookRules } from '../kit/hooks/judge.ts'

const COMMON = ['continue', 'stopReason', 'suppressOutput', 'systemMessage']
const DECIDING = [...COMMON, 'decision', 'reason']

/** By event, the keys of the output and those of its `hookSpecificOutput`. */
const KEYS: Record<string, [top: string[], specific?: string[]]> = {
  SessionStart: [COMMON, ['additionalContext']],
  SubagentStart: [COMMON, ['additionalContext']],
  UserPromptSubmit: [DECIDING, ['additionalContext']],
  PreToolUse: [DECIDING, ['additionalContext', 'permissionDecision', 'permissionDecisionReason', 'updatedInput']],
  PermissionRequest: [COMMON, ['decision']],
  PostToolUse: [DECIDING, ['additionalContext']],
  PreCompact: [COMMON],
  PostCompact: [COMMON],
  Stop: [DECIDING],
  SubagentStop: [DECIDING],
  Interrupt: [['systemMessage']],
}
const NEEDS_JSON = ['Stop', 'SubagentStop', 'Interrupt']

export const RULES: HookRules = {
  title: 'Codex',
  cannotBlock: ['SessionStart', 'SessionEnd', 'SubagentStart', 'PreCompact', 'PostCompact', 'Interrupt'],
  reasonIn: ['stderr'],
  timeoutMs: (seconds, name) => (name === 'SessionEnd' ? Math.min(seconds ?? 1, 3) : (seconds ?? 600)) * 1000,
  whyRefused(output) {
    const { name, text, json } = output
    if (!(name in KEYS) || text === '') return undefined
    if (json) return whyUnknown(output) ?? whyUnsupported(output)
    if (/^[{[]/.test(text)) return 'stdout starts like JSON, and is not one valid JSON object'
    return NEEDS_JSON.includes(name) ? `stdout has to be JSON or empty at ${name}` : undefined
  },
}

function whyUnknown({ name, json = {}, specific }: HookOutput): string | undefined {
  const [top = [], inner] = KEYS[name] ?? []
  const key = Object.keys(json).find((each) => !top.includes(each) && !(inner && each === 'hookSpecificOutput'))
  if (key)
    return inner?.includes(key) ? `\`${key}\` has to be \`hookSpecificOutput.${key}\`` : `${name} has no \`${key}\``
  if (isRecord(json.hookSpecificOutput) && !specific.hookEventName)
    return '`hookSpecificOutput` needs a `hookEventName`'
  const innerKey = Object.keys(specific).find(
    (each) => each !== 'hookEventName' && specific[each] !== null && !inner?.includes(each),
  )
  return innerKey && `${name} has no \`hookSpecificOutput.${innerKey}\``
}

function whyUnsupported({ name, json = {}, specific }: HookOutput): string | undefined {
  const { decision, reason } = json
  const { permissionDecision: permission, permissionDecisionReason: permissionReason, updatedInput } = specific
  const asks = name === 'PreToolUse' || name === 'PermissionRequest'
  const usesPermission = Boolean(permission ?? permissionReason ?? updatedInput)
  const cases: [isSo: unknown, why: string][] = [
    [asks && (json.continue === false || json.stopReason), `${name} cannot stop the turn`],
    [(asks || name === 'PostToolUse') && json.suppressOutput, `${name} has no \`suppressOutput\``],
    [!usesPermission && decision && decision !== 'block', '`decision` can only be "block"'],
    [
      name.endsWith('ToolUse') && !usesPermission && reason && !decision && json.continue !== false,
      '`reason` needs a `decision`',
    ],
    [typeof (json.continue ?? true) !== 'boolean', '`continue` has to be true or false'],
    [!usesPermission && decision && !reason, '`decision` needs a `reason`'],
    [
      usesPermission && permission !== 'allow' && permission !== 'deny',
      '`permissionDecision` has to be "allow" or "deny"',
    ],
    [(permission === 'allow') !== Boolean(updatedInput), '`updatedInput` and "allow" only go together'],
    [permission === 'deny' && !permissionReason, '"deny" needs a `permissionDecisionReason`'],
  ]
  return cases.find(([isSo]) => isSo)?.[1]
}
