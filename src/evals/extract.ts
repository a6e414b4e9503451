import { quote } from '../events/format.ts'
import { isObject } from '../hosts/options.ts'
import type { EvalEvent } from './types.ts'

/**
 * The events in a model's response: bare, in a fence or amid prose, as an array or under `events`. Of several, the last
 * counts, since a model that corrects itself or repeats the example does so first.
 */
export function extractEvents(response: string): EvalEvent[] {
  let found: EvalEvent[] | undefined
  for (let start = 0; start < response.length; start++) {
    if (response[start] !== '[' && response[start] !== '{') continue
    const end = endOfValue(response, start)
    const value = end === undefined ? undefined : parse(response.slice(start, end))
    if (end === undefined || value === undefined) continue
    const list = isObject(value) ? value.events : value
    if (Array.isArray(list) && list.length > 0 && list.every(isEvent)) found = list
    start = end - 1
  }
  if (found) return found
  throw new Error(`The response holds no JSON array of events that each have a "type": ${quote(response)}`)
}

const isEvent = (value: unknown): value is EvalEvent => isObject(value) && typeof value.type === 'string'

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

function parse(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}
