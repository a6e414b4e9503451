import type { LlmRequest } from '../conversation/request.ts'
import type { Match, MatchFields, TextPattern } from './steps.ts'

export function matches(match: Match, request: LlmRequest): boolean {
  if (typeof match === 'function') return decide(match(request))

  const { text, toolResult, system, model, session, side, headers = {} } = fieldsOf(match)
  return (
    isWhole(side, request.side) &&
    isWhole(model, request.model) &&
    isWhole(session, request.session) &&
    isWithin(text, request.text) &&
    isWithin(system, request.system) &&
    (toolResult === undefined || request.toolResults.some((result) => isWithin(toolResult, result.text))) &&
    Object.entries(headers).every(([name, pattern]) => isWhole(pattern, request.headers[name.toLowerCase()]))
  )
}

export function namesSide(match: Match): boolean {
  return typeof match !== 'function' && fieldsOf(match).side !== undefined
}

function fieldsOf(match: string | RegExp | MatchFields): MatchFields {
  return typeof match === 'string' || match instanceof RegExp ? { text: match } : match
}

function isWithin(pattern: TextPattern | undefined, value: string): boolean {
  return typeof pattern === 'string' ? value.includes(pattern) : isWhole(pattern, value)
}

function isWhole(pattern: TextPattern | undefined, value: string | undefined): boolean {
  if (pattern === undefined) return true
  if (value === undefined) return false
  if (typeof pattern === 'string') return pattern === value
  // Unlike `test`, `search` keeps no position between calls of a /g pattern.
  return typeof pattern === 'function' ? decide(pattern(value)) : value.search(pattern) !== -1
}

function decide(verdict: unknown): boolean {
  if (verdict instanceof Promise) {
    verdict.catch(() => {})
    throw new TypeError('A function in when() must return a boolean, but it returned a promise. Remove `async`.')
  }
  return Boolean(verdict)
}
