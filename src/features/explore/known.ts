// Tells whether a failure is one that the user has accepted.
import type { Violation } from '../guarantees/guarantees.ts'
import { FaultState } from './fault-state.ts'
import type { Plan } from './plan.ts'
import type { Finding, KnownFinding, Step } from './types.ts'

export type Suspect = Pick<Violation, 'claim' | 'keys' | 'receiver'> & { guarantee: Finding['broken'] }

/** A step, with the earlier faults that are in effect when it comes. */
interface Moment {
  step: Step
  inEffect: readonly Step[]
}

/** Maps the names of the agents in a known finding to those in a run. */
type Roles = ReadonlyMap<string, string>

/**
 * Whether the run has the known finding's faults in their order, on any agents, and the failed message comes
 * between the same faults as one of the known finding's messages.
 */
export function isKnownAs(known: KnownFinding, suspect: Suspect, played: readonly Step[], plan: Plan): boolean {
  const { broken, message = '' } = known
  const hasText = typeof message === 'string' ? suspect.claim.includes(message) : suspect.claim.search(message) !== -1
  if (broken !== suspect.guarantee || !hasText) return false
  const [pattern, run] = [toMoments(known.steps, plan), toMoments(played, plan)]
  const isBlamed = ({ text }: Step): boolean => suspect.keys.includes(text as string)

  const fits = (wanted: Step, step: Step, roles: Roles): Roles | undefined => {
    if (plan.isFault(wanted)) {
      const isHelper = plan.helpers.includes(wanted.on) || plan.helpers.includes(step.on)
      return isAlike(wanted, step, isHelper) && (!isHelper || wanted.on === step.on)
        ? assign(roles, wanted.on, step.on)
        : undefined
    }
    if (!isBlamed(step) || kindOf(wanted) !== kindOf(step)) return undefined
    const withSender = assign(roles, wanted.on, step.on)
    // A broadcast has more receivers than its step names.
    const receiver = kindOf(step) === 'send' ? (suspect.receiver ?? step.peer) : step.peer
    return withSender && assign(withSender, wanted.peer as string, receiver as string)
  }
  const follows = (
    wanted: readonly Moment[],
    from: number,
    roles: Roles,
    matched: ReadonlyMap<Step, Step>,
  ): boolean => {
    const [next, ...rest] = wanted
    if (!next) return true
    return run.slice(from).some(({ step, inEffect }, offset) => {
      const isSame = next.inEffect.every((fault) => inEffect.includes(matched.get(fault) as Step))
      const more = isSame && fits(next.step, step, roles)
      return more && follows(rest, from + offset + 1, more, new Map(matched).set(next.step, step))
    })
  }

  const messages = run.some(({ step }) => isBlamed(step)) ? pattern.filter(({ step }) => step.text !== undefined) : []
  return (messages.length > 0 ? messages : [undefined]).some((anchor) => {
    const wanted = pattern.filter((moment) => moment === anchor || plan.isFault(moment.step))
    return follows(wanted, 0, new Map(), new Map())
  })
}

function toMoments(steps: readonly Step[], plan: Plan): Moment[] {
  const state = new FaultState(plan)
  return steps.map((given) => {
    const step = { ...given }
    const moment = { step, inEffect: state.inEffect }
    state.apply(step)
    return moment
  })
}

// A bug that a clean stop shows also shows after a kill, but not the other way round.
function isAlike(wanted: Step, step: Step, isHelper: boolean): boolean {
  const isOrderly = wanted.do === 'stop' || (wanted.do === 'restart' && !isHelper)
  return wanted.do === step.do || (isOrderly && ['kill', 'stop', 'restart'].includes(step.do))
}

function kindOf(step: Step): string {
  return step.do === 'ask' || step.do === 'reply' ? step.do : 'send'
}

/** The roles with this one added, unless the role or the agent is taken. */
function assign(roles: Roles, role: string, name: string): Roles | undefined {
  if (roles.has(role)) return roles.get(role) === name ? roles : undefined
  return [...roles.values()].includes(name) ? undefined : new Map(roles).set(role, name)
}
