import { formatValue } from '../base/format.ts'
import { agentsOf, type Target } from '../core/internals.ts'
import { matches } from '../events/pattern.ts'
import { possibleTypes } from '../events/pattern-flaws.ts'
import { isFromLog } from '../events/position.ts'
import { GAP_NOTICE } from '../events/retention.ts'
import type { EventPattern, EventType, TroupeEvent } from '../events/types.ts'
import type { Claim } from './claims.ts'

/** These come from the core, the mock or the host's live stream. */
const NEVER_IN_A_LOG = /^(process|llm|network|scenario)\.|^(output|fault|native|hook)$/

/** Says why an assertion that nothing matches could not have failed, if `why` has a reason for one of its patterns. */
export function describeVacuous(
  claim: Claim,
  wanted: boolean,
  why: (pattern: EventPattern) => string | undefined,
): string | undefined {
  const reason = wanted === Boolean(claim.isAbsence) && claim.patterns.map(why).find(Boolean)
  return reason ? `${wanted ? '' : '.not.'}${claim.text} could not have failed: ${reason}` : undefined
}

/** Says why an assertion that a pattern has no match in a list could not have failed. */
export function whyNoMatchInList(pattern: EventPattern, list: readonly TroupeEvent[]): string | undefined {
  if (list.length === 0) return 'there is no event to look at.'
  const types = possibleTypes(pattern)
  // Only some hosts write turns to their log.
  const hasTurns = list.some(({ type }) => type.startsWith('turn.'))
  const isNeverLogged = (type: EventType): boolean =>
    NEVER_IN_A_LOG.test(type) || (!hasTurns && type.startsWith('turn.'))
  if (list.every(isFromLog) && types.length > 0 && types.every(isNeverLogged))
    return `this session log has no ${types.join(' or ')} events. Assert on the agent.`
  return unknownValue(pattern, 'agent', list) ?? unknownValue(pattern, 'session', list) ?? droppedOutput(types, list)
}

/** The same for an agent or a troupe, once it has been judged. `events` are those that `after` left in. */
export function whyNoMatch(pattern: EventPattern, target: Target, events: readonly TroupeEvent[]): string | undefined {
  const { troupe, agent } = target
  const all = troupe.timeline.of(agent?.name)
  const types = possibleTypes(pattern)
  // That a worker has not been launched is a finding in itself.
  if (all.length === 0 && agent?.options.spawnedBy)
    return types.includes('process.start') ? undefined : `${agent.name} has not been launched.`
  if (all.length === 0) return 'no agent has started.'
  if (events.length === 0 && agent?.gone.aborted) return `${agent.name} had ended by the event given as \`after\`.`
  if (types.length > 0 && !types.some((type) => canLog(target, type)))
    return `no agent here has a host or a scenario that logs ${types.join(' or ')}.`
  const sessions = agentsOf(target).map(({ name, session }) => ({ agent: name, session }))
  const known = [...all, ...sessions, ...namesOf(target).map((name) => ({ agent: name }))]
  return (
    unknownValue(pattern, 'agent', known) ?? unknownValue(pattern, 'session', known) ?? droppedOutput(types, events)
  )
}

/** The names under which the target's events are logged. */
export function namesOf({ troupe, agent }: Target): string[] {
  return agent ? [agent.name] : [...troupe.agents.keys(), ...troupe.helpers]
}

function canLog(target: Target, type: EventType): boolean {
  const all = agentsOf(target).map(({ options }) => options)
  if (type.startsWith('scenario.')) return all.some(({ scenario }) => scenario)
  return all.length === 0 || all.some(({ host }) => !host.neverLogs?.includes(type))
}

function unknownValue(
  pattern: EventPattern,
  field: 'agent' | 'session',
  events: readonly Partial<Pick<TroupeEvent, 'agent' | 'session'>>[],
): string | undefined {
  const wanted = typeof pattern === 'function' ? undefined : pattern[field]
  if (typeof wanted !== 'string' && !(wanted instanceof RegExp)) return undefined
  const values = [...new Set(events.flatMap((event) => event[field] ?? []))]
  if (values.some((value) => matches(value, wanted))) return undefined
  return `there is no ${field} ${formatValue(wanted)} here, only: ${values.join(', ')}.`
}

function droppedOutput(types: readonly EventType[], events: readonly TroupeEvent[]): string | undefined {
  const gap = types.includes('output') && events.find((event) => event.type === 'output' && event.text === GAP_NOTICE)
  return gap ? `${gap.agent} wrote so much that some of its output was not kept.` : undefined
}
