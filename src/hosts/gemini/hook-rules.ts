import { type HookRules, whyBroken } from '../kit/hooks/judge.ts'

const TAKES_CONTEXT = ['SessionStart', 'BeforeAgent', 'AfterTool']

export const HOOK_RULES: HookRules = {
  title: 'Gemini CLI',
  cannotBlock: ['SessionStart', 'SessionEnd', 'Notification', 'PreCompress', 'BeforeToolSelection'],
  reasonIn: ['stdout', 'stderr'],
  timeoutMs: (ms = 60_000) => ms,
  whyRefused(output) {
    const { name, json, specific } = output
    if (specific.additionalContext && !TAKES_CONTEXT.includes(name)) return `${name} has no \`additionalContext\``
    if (specific.permissionDecision === 'deny' && !json?.decision)
      return 'it reads `decision`, and no `permissionDecision`'
    return whyBroken(output)
  },
}
