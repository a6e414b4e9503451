import type { MatcherState } from 'vitest'
import { subjects, WAIT_RULES } from '../driver/subject.ts'
import type { Troupe } from '../driver/types.ts'
import { formatFailure } from '../events/evidence.ts'
import { formatValue } from '../events/format.ts'
import { checkPattern, matches } from '../events/pattern.ts'
import type { EventPattern, TroupeEvent } from '../events/types.ts'
import { checkOptions, isObject } from '../hosts/options.ts'
import { checkGuarantees } from '../invariants/assert.ts'
import type { Guarantee } from '../invariants/guarantees.ts'
import { type Claim, hasEvent, hasEventCount, hasEventsInOrder } from './claims.ts'
import { type GoldenOptions, toMatchGoldenTrace } from './golden.ts'
import { judge, type MatcherOptions } from './judge.ts'

/** For an agent, a troupe, or an array of events such as `await agent.sessionLog()`. */
export interface TroupeMatchers {
  /** Waits for a matching event. With `.not`, waits for the troupe to come to rest without one. */
  toHaveEvent(pattern: EventPattern, options?: MatcherOptions): Promise<void>
  /** Waits for matching events in this order. Others may lie between them. */
  toHaveEventsInOrder(patterns: readonly EventPattern[], options?: MatcherOptions): Promise<void>
  /** Waits for that many matching events, and then for the troupe to come to rest without another. */
  toHaveEventCount(pattern: EventPattern, count: number, options?: MatcherOptions): Promise<void>
  /** For a troupe only. Waits for it to come to rest, and compares what happened with a file in `__goldens__`. */
  toMatchGoldenTrace(name: string, options: GoldenOptions): Promise<void>
  /** For a troupe only. Waits for what is under way to arrive and for rest, and checks all its messages so far. */
  toKeepGuarantees(guarantees: readonly Guarantee[], options?: { timeout?: number }): Promise<void>
}

interface Result {
  pass: boolean
  message(): string
}

export const matchers = {
  toMatchGoldenTrace,
  toKeepGuarantees(
    this: MatcherState,
    troupe: Troupe,
    guarantees: readonly Guarantee[],
    options?: { timeout?: number },
  ) {
    if (this.isNot) throw new TypeError('toKeepGuarantees has no `.not`. Assert on the events that break one instead.')
    return checkGuarantees(troupe, guarantees, options).then(() => ({ pass: true, message: () => '' }))
  },
  toHaveEvent(this: MatcherState, received: unknown, pattern: EventPattern, options?: MatcherOptions) {
    return assert(received, hasEvent(pattern), !this.isNot, options)
  },
  toHaveEventsInOrder(
    this: MatcherState,
    received: unknown,
    patterns: readonly EventPattern[],
    options?: MatcherOptions,
  ) {
    return assert(received, hasEventsInOrder(patterns), !this.isNot, options)
  },
  toHaveEventCount(
    this: MatcherState,
    received: unknown,
    pattern: EventPattern,
    count: number,
    options?: MatcherOptions,
  ) {
    return assert(received, hasEventCount(pattern, count), !this.isNot, options)
  },
}

function assert(
  received: unknown,
  claim: Claim,
  wanted: boolean,
  options: MatcherOptions = {},
): Result | Promise<Result> {
  checkOptions('The matcher', options, {
    ...WAIT_RULES,
    until: ['a pattern or a promise', (value) => isObject(value) || typeof value === 'function'],
  })
  if (Array.isArray(received)) return assertOnList(received, claim, options)
  const subject = subjects.get(received as object)
  const misnamed = claim.patterns
    .map((pattern) => Reflect.get(pattern, 'agent'))
    .find((name) => typeof name === 'string' && !subject?.names.includes(name))
  if (subject && misnamed)
    throw new TypeError(`The pattern names the agent '${misnamed}', but this is about: ${subject.names.join(', ')}.`)
  if (subject) return judge(subject, claim, wanted, options).then(() => ({ pass: wanted, message: () => '' }))
  const got = received instanceof Promise ? 'a promise: await it first' : formatValue(received)
  throw new TypeError(`Event matchers take an agent, a troupe or an array of events. Got ${got}.`)
}

// A list is complete, so there is nothing to wait for.
function assertOnList(list: readonly TroupeEvent[], claim: Claim, { after, until }: MatcherOptions): Result {
  const stranger = list.findIndex((event) => typeof event?.type !== 'string')
  if (stranger !== -1)
    throw new TypeError(`Item ${stranger} of the array is no event. For several agents, assert on the troupe.`)
  if (after && !list.includes(after)) throw new TypeError('`after` must be an event of the same array.')
  const events = list.slice(after ? list.indexOf(after) + 1 : 0)
  if (until instanceof Promise) throw new TypeError('An array of events does not wait, so `until` must be a pattern.')
  if (until !== undefined) {
    checkPattern(until)
    const end = events.findIndex((event) => matches(event, until))
    if (end === -1) throw new Error(`The list has no ${formatValue(until)} to judge at.`)
    events.length = end + 1
  }
  for (const event of events) claim.see(event)
  const [name = 'An empty list', ...others] = new Set(list.map(({ agent }) => agent))
  const withAgent = others.length > 0
  return {
    pass: claim.holds(),
    message: () =>
      formatFailure(`${withAgent ? 'The troupe' : name} ${claim.headline()}`, claim.evidence(events, withAgent)),
  }
}
