// The one path for an error that the code under test has had and its host has passed over: an `error` event.
import { isRegExp } from 'node:util/types'
import { formatValue } from '../base/format.ts'
import type { Rule } from '../base/options.ts'
import { isRecord } from '../base/values.ts'
import { checkPattern, matches } from '../events/pattern.ts'
import { findPatternFlaw } from '../events/pattern-flaws.ts'
import type { EventPattern, TroupeEvent } from '../events/types.ts'
import type { TroupeInternals } from './internals.ts'
import type { AgentOptions, ErrorPattern } from './types.ts'

export const ALLOW_ERRORS: Rule = [
  "true, a RegExp for the error's text, or a pattern such as { source: 'hook' }",
  (value) => typeof value === 'boolean' || [value].flat().every((each) => isRecord(each) || typeof each === 'function'),
]

/** Throws for a pattern that no error could match, such as one with a misspelt field. */
export function checkAllowErrors(where: string, { allowErrors }: AgentOptions): void {
  for (const pattern of patternsOf(allowErrors)) {
    checkPattern(pattern)
    const flaw = findPatternFlaw(pattern)
    if (flaw) throw new TypeError(`${where}, allowErrors: ${flaw}`)
  }
}

/** Fails the test for each `error` event that its agent does not allow. */
export function failOnErrors(troupe: TroupeInternals): void {
  troupe.timeline.subscribe((event) => {
    if (event.type !== 'error') return
    try {
      if (!isAllowed(troupe, event)) warnOrFail(troupe, explain(troupe, event))
    } catch (cause) {
      troupe.failEvenAtShutdown(new Error(`allowErrors threw on an error of ${event.agent}: ${cause}`, { cause }))
    }
  })
}

/** Fails the test or, with `strict: false`, gives a warning. */
export function warnOrFail(troupe: TroupeInternals, message: string): void {
  if (troupe.options.strict) troupe.failEvenAtShutdown(new Error(message))
  else troupe.warnings.warn(message)
}

export function isAllowed({ agents }: TroupeInternals, event: TroupeEvent<'error'>): boolean {
  // A helper belongs to no single agent, so any of them can allow its errors.
  const own = agents.get(event.agent)
  return [...(own ? [own] : agents.values())]
    .flatMap(({ options }) => patternsOf(options.allowErrors))
    .some((pattern) => matches(event, pattern))
}

function patternsOf(allowed: AgentOptions['allowErrors'] = false): EventPattern[] {
  if (typeof allowed === 'boolean') return allowed ? [{ type: 'error' }] : []
  return ([allowed].flat() as ErrorPattern[]).map((each) => {
    if (typeof each === 'function') return each as EventPattern
    return { type: 'error', ...(isRegExp(each) ? { text: each } : each) }
  })
}

function explain(troupe: TroupeInternals, { agent, source, text }: TroupeEvent<'error'>): string {
  const host = troupe.agents.get(agent)?.options.host.name
  const fix = `If the test provokes this error, give ${host ? agent : 'an agent'} allowErrors: ${formatValue({ source })}.`
  return troupe.describe(`${agent}${host ? ` (${host})` : ''}: ${text.trimEnd()}`, [['Fix', [fix]]])
}
