import { type HookRules, whyBroken } from '../kit/hooks/judge.ts'

const TAKES_TEXT = ['SessionStart', 'UserPromptSubmit', 'UserPromptExpansion']

export const HOOK_RULES: HookRules = {
  title: 'Qwen Code',
  cannotBlock: [
    ...['SessionStart', 'SessionEnd', 'SessionDelete', 'SubagentStart', 'PreCompact', 'PostCompact', 'StopFailure'],
    ...['Notification', 'PermissionDenied', 'InstructionsLoaded', 'MessageDisplay'],
  ],
  reasonIn: ['stderr'],
  // It takes a timeout of 1,000 or more for milliseconds.
  timeoutMs: (timeout = 60) => (timeout < 1000 ? timeout * 1000 : timeout),
  whyRefused: (output) =>
    TAKES_TEXT.includes(output.name) && !output.text.startsWith('{') ? undefined : whyBroken(output),
}
