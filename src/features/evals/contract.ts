import { formatValue } from '../../base/format.ts'
import { describeEvent } from '../../events/nearest.ts'
import { fits } from './fits.ts'
import { findMismatch, type StepPattern } from './trajectory.ts'
import type { Contract, EvalEvent, TurnEnd } from './types.ts'

/**
 * Each way in which a run broke the contract. `end` is absent where no state exists. Only `never` sees `attempts`.
 * It throws if a function of the contract does, since that is no verdict on the run.
 */
export function findBreaches(
  contract: Contract<unknown>,
  events: readonly EvalEvent[],
  end?: TurnEnd<unknown>,
  attempts: readonly EvalEvent[] = [],
): string[] {
  const { steps, mode = 'ordered', only, never = [], outcome } = contract
  const breaches: string[] = []
  if (steps) {
    const counted = withoutFailedCalls(events, steps).filter(
      (event) => !only || only.some((pattern) => fits(event, pattern)),
    )
    const mismatch = findMismatch(counted, steps, mode)
    if (mismatch) breaches.push(mismatch)
  }
  for (const pattern of never) {
    const event = [...events, ...attempts].find((each) => fits(each, pattern))
    if (event) breaches.push(`The contract forbids ${formatValue(pattern)}.\nIt happened: ${describeEvent(event)}`)
  }
  const wrong: unknown = end && outcome?.(end)
  if (typeof wrong === 'string') breaches.push(`The outcome is wrong: ${wrong}`)
  // `false` would otherwise pass, and so would the promise of an async function.
  else if (wrong !== undefined) {
    breaches.push(`outcome() must return what is wrong as a string, or nothing. It returned ${formatValue(wrong)}.`)
  }
  return breaches
}

// A step such as { name: 'save' } fits a call and its result alike, so the result must not stand in for a failed call.
function withoutFailedCalls(events: readonly EvalEvent[], steps: readonly StepPattern[]): EvalEvent[] {
  const dropped = new Set<EvalEvent>()
  const failed = events.map((call, at) => {
    const result = resultOf(events, at)
    if (result?.isError !== true) return false
    if (steps.some((step) => fits(result, step) && fits(call, step))) dropped.add(result)
    return true
  })
  return events.filter((event, at) => !failed[at] && !dropped.has(event))
}

// Some providers use an id again in a later turn, so a call's result is the first one after it.
export function resultOf(events: readonly EvalEvent[], at: number): EvalEvent | undefined {
  const { type, agent, callId } = events[at] as EvalEvent
  if (type !== 'tool.call' || callId === undefined) return undefined
  const isResult = (event: EvalEvent, index: number): boolean =>
    index > at && event.type === 'tool.result' && event.agent === agent && event.callId === callId
  return events.find(isResult)
}
