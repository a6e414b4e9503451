import { messageOf } from '../../base/values.ts'
import { findBreaches } from './contract.ts'
import { extractEvents, findMalformedEvents } from './extract.ts'
import type { Eval, EvalEvent, GoldenCase } from './types.ts'

export interface GoldenResult {
  prevents: string
  pass: boolean
  /** Why it did not pass. */
  reason?: string
}

/** Judges each golden case as a run would be judged. It needs no host and no model. */
export function runGoldens(definition: Eval): GoldenResult[] {
  return (definition.goldens ?? []).map((golden) => {
    const { prevents, fails } = golden
    let breaches: string[]
    try {
      breaches = judge(definition, golden)
    } catch (error) {
      return { prevents, pass: false, reason: `The contract threw on this case. ${messageOf(error)}` }
    }
    if (breaches.some((breach) => breach.search(fails) !== -1)) return { prevents, pass: true }
    const got = breaches.length > 0 ? `It gave: ${breaches.join('\n')}` : 'It passed.'
    return { prevents, pass: false, reason: `The contract should reject this case with ${fails}. ${got}` }
  })
}

function judge(definition: Eval, { events, state }: GoldenCase<unknown>): string[] {
  let parsed: readonly EvalEvent[]
  try {
    parsed = typeof events === 'string' ? extractEvents(events) : events
  } catch (error) {
    return [messageOf(error)]
  }
  const { contract } = definition
  const said = parsed.findLast(({ type }) => type === 'message.assistant')?.text ?? ''
  const end = state && { state: { ...(definition.state?.() as object), ...state }, said }
  return [
    ...findBreaches(contract, parsed, end),
    ...(typeof events === 'string' ? findMalformedEvents(contract, parsed) : []),
  ]
}
