import { isRegExp } from 'node:util/types'
import type { MatcherState } from 'vitest'
import { abortable } from '../base/deadline.ts'
import { formatValue } from '../base/format.ts'
import { checkOptions } from '../base/options.ts'
import { isRecord } from '../base/values.ts'
import { describeBusy, waitUntilAllIdle } from '../core/idle.ts'
import { targetOf } from '../core/internals.ts'
import { WaitAborted } from '../core/wait-aborted.ts'
import { WAIT_RULES } from '../core/wait-for.ts'
import { type Evidence, formatFailure } from '../events/evidence.ts'
import { findShown, nearestShown, shownIn } from '../events/shown.ts'
import type { TroupeEvent } from '../events/types.ts'
import { type MatcherResult, resultOf } from './result.ts'

export interface ContextOptions {
  /** Exactly how often. By default, once or more. */
  times?: number
  timeout?: number
  /** Judge once this has resolved, such as a gate's `arrived`, and not once the troupe is at rest. */
  until?: PromiseLike<unknown>
}

type Failure = [headline: string, evidence: Evidence[]]

const LISTED = 5

export function toHaveInContext(
  this: MatcherState,
  received: unknown,
  wanted: string | RegExp,
  options: ContextOptions = {},
): MatcherResult | Promise<MatcherResult> {
  checkOptions('toHaveInContext()', options, {
    times: ['a whole number', (value) => Number.isInteger(value) && (value as number) >= 0],
    timeout: WAIT_RULES.timeout,
    until: ['a promise', (value) => typeof (value as PromiseLike<unknown>)?.then === 'function'],
  })
  if (isRegExp(wanted) ? ''.search(wanted) === 0 : typeof wanted !== 'string' || wanted.trim() === '')
    throw new TypeError(`toHaveInContext() takes a text, or a RegExp that needs one. Got ${formatValue(wanted)}.`)
  const isNot = Boolean(this.isNot)
  const { times, timeout, until } = options
  const { troupe, agent } = targetOf(received) ?? {}
  if (!troupe || !agent) {
    const events = !troupe && isRecord(received) ? received.events : undefined
    if (!Array.isArray(events))
      throw new TypeError(`toHaveInContext() takes an agent, or the turn of a prompt(). Got ${formatValue(received)}.`)
    const failure = judge(events, events.at(-1)?.session, wanted, times, isNot)
    return {
      pass: Boolean(failure) === isNot,
      message: () => formatFailure(`The turn ${failure?.[0]}`, failure?.[1] ?? []),
    }
  }

  let failure: Failure | undefined
  const spec = {
    kind: 'assertion',
    call: {
      agent: agent.name,
      text: `expect(${agent.name})${isNot ? '.not' : ''}.toHaveInContext(${formatValue(wanted)})`,
    },
    headline: () =>
      failure ? `${agent.name} ${failure[0]}` : `Cannot tell which request of ${agent.name} is its latest`,
    evidence: (): Evidence[] =>
      failure?.[1] ?? [describeBusy(troupe), ['Fix', ['If it is meant to be busy, give { until: gate.arrived }.']]],
    timeout,
  } as const
  const check = troupe.wait(
    spec,
    async (signal) => {
      await (until ? abortable(until, signal) : waitUntilAllIdle(troupe, signal))
      const session = agent.launch.connection?.promptsAnySession ? undefined : agent.session
      failure = judge(troupe.timeline.of(agent.name), session, wanted, times, isNot)
      if (failure) throw new WaitAborted('')
    },
    new Error(),
  )
  return resultOf(check, !isNot)
}

function judge(
  events: readonly TroupeEvent[],
  session: string | undefined,
  wanted: string | RegExp,
  times: number | undefined,
  isNot: boolean,
): Failure | undefined {
  const latest = latestRequest(events, session)
  if (typeof latest === 'string')
    return [`${latest}, so there is no context to look at`, [['Fix', ['Prompt it first.']]]]
  const shown = shownIn(latest.request)
  const found = findShown(shown, wanted)
  if ((times === undefined ? found.length > 0 : found.length === times) !== isNot) return undefined
  const what = formatValue(wanted)
  const where = `in request #${latest.index}`
  if (found.length === 0)
    return [`did not show its model ${what} ${where}`, [['Nearest text', nearestShown(shown, wanted)]]]
  const expected = isNot ? 'and should not have' : `not ${often(times as number)}`
  return [`showed its model ${what} ${often(found.length)} ${where}, ${expected}`, [['Found', found.slice(0, LISTED)]]]
}

/** The latest request of a turn in that session, or else why there is none. */
function latestRequest(
  events: readonly TroupeEvent[],
  session: string | undefined,
): TroupeEvent<'llm.request'> | string {
  // Some hosts' requests name no session, or name it differently, so this leaves out those that are known as another's.
  const known = new Set(events.flatMap((event) => (/^(turn|message|tool)\./.test(event.type) && event.session) || []))
  if (session !== undefined && known.size > 0 && !known.has(session)) return 'has had no turn in its new session'
  const latest = events.findLast(
    (event): event is TroupeEvent<'llm.request'> =>
      event.type === 'llm.request' &&
      (event.side === undefined || event.side === 'compaction') &&
      (session === undefined || event.session === session || !known.has(event.session ?? '')),
  )
  if (!latest) return 'has made no model request'
  return latest.side ? 'has had no turn since its compaction' : latest
}

function often(count: number): string {
  return count === 1 ? 'once' : `${count} times`
}
