import { quote } from '../events/format.ts'
import { tryJson } from '../events/json.ts'
import { isObject } from '../hosts/options.ts'
import type { EvalEvent } from './types.ts'

/**
 * The events in a model's response: bare, in a fence or amid prose, as an array or in a field of an object. Of several, the last
 * counts, since a model that corrects itself or repeats the example does so first.
 */
export function extractEvents(response: string): EvalEvent[] {
  let found: EvalEvent[] | undefined
  for (let start = 0; start < response.length; start++) {
    if (response[start] !== '[' && response[start] !== '{') continue
    const end = endOfValue(response, start)
    const value = end === undefined ? undefined : tryJson(response.slice(start, end))
    if (end === undefined || value === undefined) continue
    found = (isObject(value) ? [...Object.values(value), value.events] : [value]).findLast(isTrace) ?? found
    start = end - 1
  }
  if (found) return found
  throw new Error(`The response holds no JSON array of events with a "type" such as "tool.call": ${quote(response)}`)
}

// Types of the model's own invention would fit no pattern, and so get past every `never`.
function isTrace(value: unknown): value is EvalEvent[] {
  if (!Array.isArray(value) || !value.every((item) => isObject(item) && typeof item.type === 'string')) return false
  return value.some(({ type }) => /^(message|tool)\./.test(type))
}

// A trace is a few levels deep. The limit keeps a flood of opening brackets from being scanned once for each.
const DEEPEST = 64

function endOfValue(text: string, start: number): number | undefined {
  let depth = 0
  let inString = false
  for (let at = start; at < text.length && depth <= DEEPEST; at++) {
    const character = text[at]
    if (character === '"') inString = !inString
    else if (inString) at += character === '\\' ? 1 : 0
    else if (character === '[' || character === '{') depth++
    else if ((character === ']' || character === '}') && --depth === 0) return at + 1
  }
  return undefined
}
