import { formatValue, quote } from '../../base/format.ts'
import { tryJson } from '../../base/json.ts'
import { isRecord } from '../../base/values.ts'
import { FIELDS } from '../../events/fields.ts'
import type { Contract, EvalEvent } from './types.ts'

const START_OF_TRACE = /\[\s*\{[^\]]{0,500}"type"\s*:\s*"(message|tool)[._]/

/**
 * The events in a model's response: bare, in a fence or amid prose, as an array or in a field of an object. If there
 * are several arrays, the last counts, since drafts and copies of the example come before the answer.
 */
export function extractEvents(response: string): EvalEvent[] {
  let found: EvalEvent[] | undefined
  let rest = ''
  for (let start = 0; start < response.length; start++) {
    if (response[start] !== '[' && response[start] !== '{') continue
    const end = endOfValue(response, start)
    const value = end === undefined ? undefined : tryJson(response.slice(start, end))
    if (end === undefined || value === undefined) continue
    const events = (isRecord(value) ? [...Object.values(value), value.events] : [value]).findLast(isTrace)
    if (events) [found, rest] = [events, response.slice(end)]
    start = end - 1
  }
  // An earlier draft must not be judged in place of the array that counts.
  const broken = rest.search(START_OF_TRACE)
  if (broken !== -1) throw new Error(`The response's last array of events cannot be read: ${quote(rest.slice(broken))}`)
  if (found) return found
  throw new Error(`The response holds no JSON array of events with a "type" such as "tool.call": ${quote(response)}`)
}

/** `never` and `only` pass over what they do not recognise, so a report has to have the form that was asked for. */
export function findMalformedEvents(
  { only = [], never = [] }: Contract<unknown>,
  events: readonly EvalEvent[],
): string[] {
  const patterns: object[] = [...only, ...never]
  if (patterns.length === 0) return []
  const problemOf = ({ type, agent, name, args, text }: EvalEvent): string | undefined => {
    const relevant = patterns.filter(
      (pattern) => !isRecord(pattern) || typeof pattern.name !== 'string' || pattern.name === name,
    )
    const asksFor = (field: string): boolean =>
      relevant.some((pattern) => typeof pattern === 'function' || field in pattern)
    if (!Object.hasOwn(FIELDS, type)) return 'its type is unknown'
    if (asksFor('agent') && typeof agent !== 'string') return 'it names no agent'
    if (type.startsWith('message.') && asksFor('text') && typeof text !== 'string') return 'it has no text'
    if (type !== 'tool.call') return undefined
    if (typeof name !== 'string') return 'it names no tool'
    return asksFor('args') && !isRecord(args) ? 'its args are no object' : undefined
  }
  return events.flatMap((event, at) => {
    const problem = problemOf(event)
    return problem ? `Event ${at + 1} of the report cannot be judged, since ${problem}: ${formatValue(event)}` : []
  })
}

// An array in which no type is a real one is not a trace. It would fit no pattern, and so pass every `never`.
function isTrace(value: unknown): value is EvalEvent[] {
  if (!Array.isArray(value) || !value.every((item) => isRecord(item) && typeof item.type === 'string')) return false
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
