import { formatDuration } from '../../../base/format.ts'
import { parseJsonLine } from '../../../base/json-lines.ts'
import { isRecord } from '../../../base/values.ts'
import type { Declaration } from './declarations.ts'
import type { RecordedRun } from './runs.ts'

export interface HookOutput {
  /** The event, such as `PreToolUse`. */
  name: string
  /** All of stdout, trimmed. */
  text: string
  /** The object that the text is, if it is one. */
  json?: Record<string, unknown>
  /** Its `hookSpecificOutput`, or an empty object. */
  specific: Record<string, unknown>
}

/** How a host treats what its hooks do. Most hosts do not say, and none says it of a worker or at its own end. */
export interface HookRules {
  /** The host's name in a sentence. */
  title: string
  /** The events that go on whatever a hook says. */
  cannotBlock: readonly string[]
  /** The streams in which it looks for the reason of exit code 2. If they are empty, it does not block. */
  reasonIn?: readonly ('stdout' | 'stderr')[]
  /** The time that it gives a hook, from the hook's own `timeout`. */
  timeoutMs(timeout: number | undefined, name: string): number
  /** Why it does not take the output of a hook that exited with 0. The text follows "because". */
  whyRefused(output: HookOutput): string | undefined
}

/** `problem` follows the hook's name in a sentence. A hook that was cancelled has failed without one. */
export type Verdict = { outcome: 'ok' | 'blocked' | 'failed'; problem?: string }

/** These interpreters exit with 2, the code for a block, when they cannot even read their program. */
const NEVER_RAN =
  /^(\S*python[\d.]*: can't open file|\S*sh: \d+: (eval: )?(Syntax error|cannot open|Can't open)|\S*sh: -c: line \d+: (syntax error|unexpected EOF))/
/** Every host reads these only inside `hookSpecificOutput`. */
const SPECIFIC_KEYS = ['additionalContext', 'permissionDecision', 'updatedInput']

export function judge(rules: HookRules, name: string, run: RecordedRun, hook?: Declaration['hook']): Verdict {
  const { code, signal, stderr } = run
  if (signal) return failed(`was ended by ${signal}`)
  if (code === null) return judgeCutShort(rules, name, run, hook)
  if (code === 126 || code === 127 || (code === 2 && NEVER_RAN.test(stderr)))
    return failed(`could not be started (exit code ${code})`)
  if (code === 2) return judgeBlock(rules, name, run, hook)
  return code === 0 ? judgeOutput(rules, readOutput(name, run.stdout)) : failed(`exited with code ${code}`)
}

/** For the rules of a host that gives up on text which only looks like JSON. */
export function whyBroken({ text, json }: HookOutput): string | undefined {
  return !json && /^\{|\n\{".*\}$/s.test(text) ? 'stdout is not one valid JSON object' : undefined
}

function failed(problem: string): Verdict {
  return { outcome: 'failed', problem }
}

// A host kills a hook in the same way for an interrupt and at its own end, so only the time tells a timeout. The host's
// clock starts before the recorder's.
function judgeCutShort(rules: HookRules, name: string, { ms }: RecordedRun, hook?: Declaration['hook']): Verdict {
  const limit = rules.timeoutMs(typeof hook?.timeout === 'number' ? hook.timeout : undefined, name)
  return ms >= Math.max(limit / 2, limit - 1000)
    ? failed(`timed out after ${formatDuration(limit)}`)
    : { outcome: 'failed' }
}

function judgeBlock(rules: HookRules, name: string, run: RecordedRun, hook?: Declaration['hook']): Verdict {
  // With `asyncRewake`, code 2 is how a hook in the background wakes the model.
  if (hook?.asyncRewake) return { outcome: 'blocked' }
  if (rules.cannotBlock.includes(name)) return failed(`exited with code 2, and ${name} cannot be blocked`)
  if (hook?.async) return failed('exited with code 2, and an async hook cannot block')
  if (rules.reasonIn?.every((stream) => run[stream].trim() === ''))
    return failed(`exited with code 2, and ${rules.title} blocks nothing without a reason on stderr`)
  return { outcome: 'blocked' }
}

function judgeOutput(rules: HookRules, output: HookOutput): Verdict {
  const { name, json = {}, specific } = output
  const refusal = rules.whyRefused(output) ?? whyMisplaced(output)
  if (refusal) return failed(`gave output that ${rules.title} does not use, because ${refusal}`)
  const behavior = isRecord(specific.decision) ? specific.decision.behavior : undefined
  const denies = [json.decision, specific.permissionDecision, behavior].some(
    (each) => each === 'block' || each === 'deny',
  )
  if (denies && rules.cannotBlock.includes(name)) return failed(`asked for a block, and ${name} cannot be blocked`)
  return { outcome: denies || json.continue === false ? 'blocked' : 'ok' }
}

// A hook for several hosts may give a key in both places.
function whyMisplaced({ json = {}, specific }: HookOutput): string | undefined {
  const spelt = (key: string): string => key.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase())
  const says = (value: unknown): boolean => Boolean(value) && value !== 'allow'
  const key = Object.keys(json).find(
    (each) => SPECIFIC_KEYS.includes(spelt(each)) && says(json[each]) && !(spelt(each) in specific),
  )
  if (key === undefined || (spelt(key) === 'permissionDecision' && json.decision)) return undefined
  return `\`${key}\` has to be \`hookSpecificOutput.${spelt(key)}\``
}

function readOutput(name: string, stdout: string): HookOutput {
  const json = parseJsonLine<Record<string, unknown>>(stdout)
  return {
    name,
    text: stdout.trim(),
    json,
    specific: isRecord(json?.hookSpecificOutput) ? json.hookSpecificOutput : {},
  }
}
