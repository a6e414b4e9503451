import { formatValue } from '../events/format.ts'
import { describeEvent, fits } from './nearest.ts'
import { matchTrajectory } from './trajectory.ts'
import type { Contract, Cue, EvalEvent } from './types.ts'

/** Each way in which a run broke the contract. `end` is absent where no state exists. Only `never` sees `attempts`. */
export function findBreaches(
  contract: Contract<unknown>,
  events: readonly EvalEvent[],
  end?: Cue<unknown>,
  attempts: readonly EvalEvent[] = [],
): string[] {
  const { steps, mode = 'ordered', only, never = [], outcome } = contract
  const breaches: string[] = []
  if (steps) {
    const counted = events.filter(
      (event, at) => resultOf(events, at)?.isError !== true && (!only || only.some((pattern) => fits(event, pattern))),
    )
    const { pass, reason } = matchTrajectory(counted, steps, { mode })
    if (!pass) breaches.push(reason)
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

// Some providers use an id again in a later turn, so a call's result is the first one after it.
export function resultOf(events: readonly EvalEvent[], at: number): EvalEvent | undefined {
  const { type, agent, callId } = events[at] as EvalEvent
  if (type !== 'tool.call' || callId === undefined) return undefined
  const isResult = (event: EvalEvent, index: number): boolean =>
    index > at && event.type === 'tool.result' && event.agent === agent && event.callId === callId
  return events.find(isResult)
}
