import type { MatcherState } from 'vitest'
import { formatValue } from '../base/format.ts'
import { checkOptions } from '../base/options.ts'
import type { TrackedPromise } from '../base/tracked-promise.ts'
import { isRecord } from '../base/values.ts'
import { type Target, targetOf } from '../core/internals.ts'
import type { Troupe } from '../core/types.ts'
import { WAIT_RULES } from '../core/wait-for.ts'
import { Warnings } from '../core/warnings.ts'
import { findPatternFlaw } from '../events/pattern-flaws.ts'
import type { EventPattern } from '../events/types.ts'
import { judgeGuarantees } from '../features/guarantees/assert.ts'
import type { GuaranteeOption } from '../features/guarantees/terms.ts'
import { type Claim, hasEvent, hasEventCount, hasEventsInOrder } from './claims.ts'
import { type GoldenOptions, toMatchGoldenTrace } from './golden.ts'
import { type ContextOptions, toHaveInContext } from './in-context.ts'
import { judge, type MatcherOptions } from './judge.ts'
import { judgeList } from './judge-list.ts'
import { troupeOf } from './owners.ts'
import { type MatcherResult, resultOf } from './result.ts'
import { namesOf } from './vacuous.ts'

interface GuaranteeOptions {
  timeout?: number
  /** The test goes on at once, and the guarantees are checked when it ends. */
  until?: 'end'
}

/** For an agent, a troupe, or an array of events such as `await agent.sessionLog()`. */
export interface TroupeMatchers {
  /** Waits for a matching event. With `.not`, waits for the troupe to come to rest without one. */
  toHaveEvent(pattern: EventPattern, options?: MatcherOptions): Promise<void>
  /** Waits for matching events in this order. Others may lie between them. */
  toHaveEventsInOrder(patterns: readonly EventPattern[], options?: MatcherOptions): Promise<void>
  /** Waits for that many matching events, and then for the troupe to come to rest without another. */
  toHaveEventCount(pattern: EventPattern, count: number, options?: MatcherOptions): Promise<void>
  /** For an agent or a turn. Looks in all that the latest request showed the model: system prompt, messages and tools. */
  toHaveInContext(text: string | RegExp, options?: ContextOptions): Promise<void>
  /** For a troupe only. Waits for it to come to rest, and compares what happened with a file in `__goldens__`. */
  toMatchGoldenTrace(name: string, options: GoldenOptions): Promise<void>
  /** For a troupe only. Waits for what is under way to arrive and for rest, and checks all its messages so far. */
  toKeepGuarantees(guarantees: readonly GuaranteeOption[], options?: GuaranteeOptions): Promise<void>
}

export const matchers = {
  toMatchGoldenTrace,
  toHaveInContext,
  toKeepGuarantees(
    this: MatcherState,
    troupe: Troupe,
    guarantees: readonly GuaranteeOption[],
    options?: GuaranteeOptions,
  ) {
    if (this.isNot) throw new TypeError('toKeepGuarantees has no `.not`. Assert on the events that break one instead.')
    const target = targetOf(troupe)
    const { until, ...others } = options ?? {}
    const isAtEnd = target && until === 'end'
    const check = (): TrackedPromise<void> => judgeGuarantees(troupe, guarantees, isAtEnd ? others : options)
    return isAtEnd ? checkAtEnd(target, check, true) : resultOf(check())
  },
  toHaveEvent(this: MatcherState, received: unknown, pattern: EventPattern, options?: MatcherOptions) {
    return assert(this, received, hasEvent(pattern), options)
  },
  toHaveEventsInOrder(
    this: MatcherState,
    received: unknown,
    patterns: readonly EventPattern[],
    options?: MatcherOptions,
  ) {
    return assert(this, received, hasEventsInOrder(patterns), options)
  },
  toHaveEventCount(
    this: MatcherState,
    received: unknown,
    pattern: EventPattern,
    count: number,
    options?: MatcherOptions,
  ) {
    return assert(this, received, hasEventCount(pattern, count), options)
  },
}

function assert(
  state: MatcherState,
  received: unknown,
  claim: Claim,
  options: MatcherOptions = {},
): MatcherResult | Promise<MatcherResult> {
  checkOptions('The matcher', options, {
    ...WAIT_RULES,
    until: [
      "a pattern, a promise or 'end'",
      (value) => isRecord(value) || typeof value === 'function' || value === 'end',
    ],
  })
  const wanted = !state.isNot
  const target = targetOf(received)
  // A list that the test has made itself belongs to the test's troupe, if it has one.
  const warnings = (target ?? targetOf(troupeOf(state)))?.troupe.warnings ?? new Warnings()
  for (const pattern of claim.patterns) warnings.refuseIfStrict(findPatternFlaw(pattern))
  if (wanted && !claim.isCount && !options.after && claim.patterns.every(isEmpty))
    warnings.refuseIfStrict(`${claim.text} proves nothing: {} matches every event.`)
  if (Array.isArray(received)) return judgeList(received, claim, wanted, options, warnings)
  if (!target) {
    const got = received instanceof Promise ? 'a promise: await it first' : formatValue(received)
    throw new TypeError(`Event matchers take an agent, a troupe or an array of events. Got ${got}.`)
  }
  const site = new Error()
  const check = (): TrackedPromise<void> => {
    checkNames(claim, namesOf(target))
    return judge(target, claim, wanted, options, site)
  }
  return options.until === 'end' ? checkAtEnd(target, check, wanted) : resultOf(check(), wanted)
}

function checkAtEnd({ troupe }: Target, check: () => Promise<void>, pass: boolean): Promise<MatcherResult> {
  // After the end, nobody would judge it.
  if (troupe.signal.aborted)
    throw troupe.failure?.error ?? new Error("This troupe is closed, so until: 'end' is too late.")
  troupe.checkAtEnd(async () => check())
  return Promise.resolve({ pass, message: () => '' })
}

function checkNames({ patterns }: Claim, names: readonly string[]): void {
  const misnamed = patterns
    .map((pattern) => Reflect.get(pattern, 'agent'))
    .find((name) => typeof name === 'string' && !names.includes(name))
  if (misnamed)
    throw new TypeError(`The pattern names the agent '${misnamed}', but this is about: ${names.join(', ')}.`)
}

function isEmpty(pattern: EventPattern): boolean {
  return typeof pattern === 'object' && Object.keys(pattern).length === 0
}
