import { couldExpandTo } from '../../base/expansion.ts'
import type { TroupeEvent } from '../../events/types.ts'
import type { Part } from './subjects.ts'

/** The fields of a hook's input that a matcher is tried on. An input has one of them. */
const MATCHED = ['tool_name', 'source', 'trigger', 'reason', 'agent_type', 'notification_type']

export function isToolHook({ kind, name }: Part): boolean {
  return kind === 'hooks' && /ToolUse|Tool$|^Permission/.test(name)
}

export function matchesAll({ matcher = '*' }: Part): boolean {
  return matcher === '*' || matcher === '.*'
}

/** A list of plain names has to have the value. Anything else is a regular expression. */
export function takes(hook: Part, value: string): boolean {
  const { matcher = '' } = hook
  if (matchesAll(hook)) return true
  if (/^[\w|, -]+$/.test(matcher)) return matcher.split(/ *[|,] */).includes(value)
  return isRegExp(matcher) && new RegExp(matcher).test(value)
}

export function isRegExp(source: string): boolean {
  try {
    return Boolean(new RegExp(source))
  } catch {
    return false
  }
}

/** The declared hooks that a run can have come from. */
export function hooksBehind(parts: readonly Part[], { name, command, input = {} }: TroupeEvent<'hook'>): Part[] {
  const ofEvent = parts.filter((part) => part.kind === 'hooks' && part.name === name)
  // The recorder does not see the command of a hook that has `args`.
  const exact = ofEvent.filter((part) =>
    command === undefined ? part.fields.args : part.command && couldExpandTo(part.command, command),
  )
  // Some plugins put full paths into their own file of hooks when they start.
  const same = exact.length > 0 ? exact : ofEvent.filter((part) => command && runsSameScripts(part, command))
  const value = MATCHED.map((field) => input[field]).find((each) => typeof each === 'string')
  const matching = same.filter((part) => value === undefined || takes(part, value))
  // A host may know a tool by several names.
  return matching.length === 0 && same.length === 1 ? same : matching
}

function runsSameScripts({ command: declared = '' }: Part, command: string): boolean {
  const scripts = declared.match(/\/[\w./-]+\.\w+/g) ?? []
  return scripts.length > 0 && scripts.every((script) => command.includes(script))
}
