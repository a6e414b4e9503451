import { formatValue } from '../base/format.ts'
import { COMMON_FIELDS, FIELDS, OPTIONAL_FIELDS } from './fields.ts'
import { matches } from './pattern.ts'
import type { EventPattern, EventType } from './types.ts'

const KINDS: Record<string, readonly string[]> = {
  string:
    'agent session text source name callId id tool error signal stream status side method address url kind plugin role step reasoning'.split(
      ' ',
    ),
  number: ['seq', 'time', 'pid', 'phase', 'code', 'index', 'httpStatus'],
  boolean: ['expected', 'isError', 'allowed', 'harmless'],
}
const NULLABLE_FIELDS = ['code', 'signal']

const CHOICES: Record<string, readonly string[]> = {
  'output stream': ['stdout', 'stderr'],
  'error source': ['plugin', 'hook', 'mcp', 'helper'],
  'turn.end status': ['completed', 'failed', 'interrupted'],
  'scenario.end status': ['passed', 'failed'],
  'llm.response status': ['replied', 'error', 'disconnected', 'aborted', 'closed', 'unscripted', 'rejected', 'failed'],
}

const REQUEST_FIELDS =
  'index format path model stream system messages tools params headers text toolResults session side outcome'.split(' ')

/** Says why a well-formed pattern would accept anything or nothing, so that a check with it could not fail. */
export function findPatternFlaw(pattern: EventPattern): string | undefined {
  const flaw = typeof pattern === 'function' ? findValueFlaw(pattern, 'it') : objectFlaw(pattern)
  return flaw && `The pattern ${formatValue(pattern)} proves nothing: ${flaw}`
}

/** The types of the events that a pattern could match. */
export function possibleTypes(pattern: EventPattern): EventType[] {
  const all = Object.keys(FIELDS) as EventType[]
  if (typeof pattern === 'function') return all
  const wanted = Object.entries(pattern).flatMap(([key, value]) => (value === undefined ? [] : key))
  const has = (type: EventType, key: string): boolean => [...COMMON_FIELDS, ...FIELDS[type]].includes(key)
  return all.filter((type) => matches(type, pattern.type ?? type) && wanted.every((key) => has(type, key)))
}

function objectFlaw(pattern: Exclude<EventPattern, CallableFunction>): string | undefined {
  const own = instanceFlaw(pattern, 'it')
  if (own) return own
  for (const [key, value] of Object.entries(pattern)) {
    if (value === undefined && OPTIONAL_FIELDS.includes(key)) continue
    const flaw = findValueFlaw(value, key) ?? fieldFlaw(key, value, CHOICES[`${pattern.type} ${key}`])
    if (flaw) return flaw
  }
  return possibleTypes(pattern).length === 0 ? 'no type of event fits it and has all of its fields.' : undefined
}

function fieldFlaw(key: string, value: unknown, choices?: readonly string[]): string | undefined {
  if (typeof value === 'function' || isMatcher(value)) return undefined
  if (choices && !choices.some((choice) => matches(choice, value)))
    return `${key} is always one of ${choices.map(formatValue).join(', ')}.`
  const unknown = key === 'request' && Object.keys(value ?? {}).find((field) => !REQUEST_FIELDS.includes(field))
  if (unknown) return `a request has no field '${unknown}'. The fields are: ${REQUEST_FIELDS.join(', ')}.`
  const kind = Object.keys(KINDS).find((each) => KINDS[each]?.includes(key))
  const fits = (value instanceof RegExp ? 'string' : typeof value) === kind
  return !kind || fits || (value === null && NULLABLE_FIELDS.includes(key)) ? undefined : `${key} is a ${kind}.`
}

/** The same for one value of a pattern, which `path` names. */
export function findValueFlaw(value: unknown, path: string): string | undefined {
  if (value === undefined)
    return `${path} is undefined, which matches any event without that field. If that is meant, write (value) => value === undefined.`
  if (Number.isNaN(value)) return `${path} is NaN, which equals nothing.`
  if (typeof value === 'function')
    return returnsNothing(value) ? `${path} is a function with no \`return\`, so it never accepts.` : undefined
  if (typeof value !== 'object' || value === null) return undefined
  if (acceptsEveryString(value)) return `${path} matches every string. If that is meant, write expect.any(String).`
  if (value instanceof RegExp || isMatcher(value)) return undefined
  const items = Object.entries(value).map(([key, item]) => findValueFlaw(item, `${path}.${key}`))
  return instanceFlaw(value, path) ?? items.find(Boolean)
}

/** A Promise, Map, Date or URL has no fields of its own to compare. */
function instanceFlaw(value: object, path: string): string | undefined {
  const kind = Object.prototype.toString.call(value).slice('[object '.length, -1)
  if (kind === 'Object' || kind === 'Array' || (kind !== 'Promise' && Object.keys(value).length > 0)) return undefined
  return `${path} is a ${kind}, which matches every object. ${kind === 'Promise' ? 'Await it first.' : 'Use a function.'}`
}

// A RegExp that matches '' finds that empty text in every string, unless it has an anchor or looks around.
function acceptsEveryString(value: object): boolean {
  if (value instanceof RegExp) return !/[$^]|\\[bB]|\(\?[=!<]/.test(value.source) && matches('', value)
  return isMatcher(value) && String(value) === 'StringContaining' && Reflect.get(value, 'sample') === ''
}

function returnsNothing(predicate: CallableFunction): boolean {
  const source = String(predicate)
  return /^(function\b|(\w+|\([^()]*\))\s*=>\s*\{)/.test(source) && !/\breturn\b|\[native code]/.test(source)
}

function isMatcher(value: unknown): boolean {
  return typeof value === 'object' && value !== null && 'asymmetricMatch' in value
}
