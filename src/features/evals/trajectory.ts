import { formatValue } from '../../base/format.ts'
import { checkOptions, oneOf, type Rule } from '../../base/options.ts'
import { isRecord } from '../../base/values.ts'
import { OPTIONAL_FIELDS } from '../../events/fields.ts'
import { describeEvent, findNearest } from '../../events/nearest.ts'
import { findValueFlaw } from '../../events/pattern-flaws.ts'
import type { EventPattern } from '../../events/types.ts'
import { fits, PredicateError } from './fits.ts'
import { assignEventsToSteps } from './pairing.ts'

export type TrajectoryMode = 'strict' | 'ordered' | 'unordered'

/** An event pattern, or a pattern for objects of any other shape. */
export type StepPattern = EventPattern | Readonly<Record<string, unknown>>

export interface TrajectoryMatch {
  pass: boolean
  reason: string
}

type MismatchFinder = (actual: readonly unknown[], expected: readonly StepPattern[]) => string | undefined

export const aMode: Rule = oneOf('strict', 'ordered', 'unordered')
export const isPattern = (value: unknown): boolean =>
  typeof value === 'function' || (isRecord(value) && !(value instanceof RegExp))

/**
 * Judges events by patterns. `strict`, the default, wants the same events in the same order, `ordered` lets others lie
 * between them, and `unordered` wants the same events in any order.
 *
 * @example
 * const { pass, reason } = matchTrajectory(await agent.sessionLog(), [{ name: 'plan' }, { name: 'act' }], { mode: 'ordered' })
 */
export function matchTrajectory(
  actual: readonly unknown[],
  expected: readonly StepPattern[],
  options: { mode?: TrajectoryMode } = {},
): TrajectoryMatch {
  checkOptions('matchTrajectory()', options, { mode: aMode })
  if (!Array.isArray(actual)) {
    throw new TypeError(`matchTrajectory(): expected an array of events, got ${formatValue(actual)}.`)
  }
  if (!Array.isArray(expected) || !expected.every(isPattern)) {
    throw new TypeError(
      `matchTrajectory(): expected an array of patterns, each an object or a function, got ${formatValue(expected)}.`,
    )
  }
  const { mode = 'strict' } = options
  const flaw = findFlaw(expected, mode)
  if (flaw) throw new TypeError(flaw)
  try {
    const mismatch = findMismatch(actual, expected, mode)
    return { pass: mismatch === undefined, reason: mismatch ?? `Every step matched (${expected.length}, ${mode}).` }
  } catch (error) {
    if (!(error instanceof PredicateError)) throw error
    // A TypeError may come from an object of an unexpected shape, which is a verdict on that object.
    const { cause, event, message } = error
    if (!(cause instanceof TypeError) || cause.message.includes('returned a promise')) throw cause
    return { pass: false, reason: `${message}\nNearest is event ${actual.indexOf(event) + 1}, on which it threw.` }
  }
}

/** Says why the events do not match the steps, if they do not. It throws if a function in a step does. */
export function findMismatch(
  actual: readonly unknown[],
  expected: readonly StepPattern[],
  mode: TrajectoryMode,
): string | undefined {
  return MISMATCH_FINDERS[mode](actual, expected)
}

function findFlaw(expected: readonly StepPattern[], mode: TrajectoryMode): string | undefined {
  if (expected.length === 0 && mode === 'ordered')
    return "matchTrajectory() has no steps, so in the mode 'ordered' anything passes."
  for (const [at, step] of expected.entries()) {
    const fields = typeof step === 'function' ? [] : Object.entries(step)
    const given = fields.filter(([key, value]) => value !== undefined || !OPTIONAL_FIELDS.includes(key))
    const flaws =
      fields.length === 0 ? [findValueFlaw(step, 'it')] : given.map(([key, value]) => findValueFlaw(value, key))
    const flaw = flaws.find(Boolean)
    if (flaw) return `Step ${at + 1} of matchTrajectory(), ${formatValue(step)}, proves nothing: ${flaw}`
  }
  return undefined
}

const MISMATCH_FINDERS: Record<TrajectoryMode, MismatchFinder> = {
  strict(actual, expected) {
    const step = expected.findIndex((pattern, at) => at >= actual.length || !fits(actual[at], pattern))
    if (step === -1) return actual.length > expected.length ? describeExtraEvent(actual, expected.length) : undefined
    const pattern = expected[step]
    const closest = findNearest(
      actual,
      pattern,
      [...actual.keys()].slice(step).concat([...actual.keys()].slice(0, step)),
    )
    const found = step < actual.length && closest !== step ? `\nIn its place: ${describeEvent(actual[step])}` : ''
    const problem = step < actual.length ? `is not event ${step + 1}` : 'never happened'
    return describeMissingStep(actual, expected, step, problem, closest) + found
  },

  // The earliest event that fits leaves the most for the later steps, so no other choice can do better.
  ordered(actual, expected) {
    let last = -1
    for (const [step, pattern] of expected.entries()) {
      const next = actual.findIndex((event, at) => at > last && fits(event, pattern))
      if (next === -1) {
        const problem = step === 0 ? 'never happened' : `did not happen after step ${step} (event ${last + 1})`
        return describeMissingStep(
          actual,
          expected,
          step,
          problem,
          findNearest(actual, pattern, [...actual.keys()].reverse()),
        )
      }
      last = next
    }
    return undefined
  },

  unordered(actual, expected) {
    const owners = assignEventsToSteps(expected.length, actual.length, (step, at) => fits(actual[at], expected[step]))
    const spare = [...actual.keys()].filter((at) => owners[at] === undefined)
    const step = expected.findIndex((_, index) => !owners.includes(index))
    if (step === -1) return spare[0] === undefined ? undefined : describeExtraEvent(actual, spare[0])
    const closest = findNearest(actual, expected[step], spare.length > 0 ? spare : [...actual.keys()])
    const owner = closest === undefined ? undefined : owners[closest]
    const taken = owner === undefined ? '' : `\nStep ${owner + 1} needs that one.`
    return describeMissingStep(actual, expected, step, 'has no event of its own', closest) + taken
  },
}

function describeMissingStep(
  actual: readonly unknown[],
  expected: readonly StepPattern[],
  step: number,
  problem: string,
  closest: number | undefined,
): string {
  const headline = `Step ${step + 1} of ${expected.length}, ${formatValue(expected[step])}, ${problem}.`
  if (closest === undefined) return `${headline}\nThere was no event to match.`
  return `${headline}\nNearest is event ${closest + 1}: ${describeEvent(actual[closest], expected[step])}`
}

function describeExtraEvent(actual: readonly unknown[], at: number): string {
  return `Every step matched, but no step wants event ${at + 1}: ${describeEvent(actual[at])}`
}
