// Estimates how likely a failure is to need each step. Shrinking corrects the estimate with each run, so a wrong one only
// costs time. The probabilities are set by hand, with the intercom's planted bugs in view. On simulations of 14 of those
// bugs, with 10 findings each, the shortest case took 7.0 runs on average, against 14.8 for plain delta debugging that
// starts from the steps in the violation. Three real findings took 12, 5 and 13 runs, against 9, 8 and more than 16.

import { DEFAULT_FAULTS } from '../../faults/index.ts'
import type { Violation } from '../guarantees/guarantees.ts'
import { FaultState } from './fault-state.ts'
import type { Plan } from './plan.ts'
import type { Step } from './types.ts'

/** What shrinking knows about a failed run. */
export interface Hint {
  /** The steps that were played before it failed. */
  played: readonly Step[]
  /** The violations of the guarantee that broke. A shorter run has to show only one of them. */
  violations: readonly Clue[]
}

type Clue = Pick<Violation, 'keys' | 'receiver' | 'isPending'>

const MOST_CLUES = 6
/** The chance of a step that a violation names. */
export const CERTAIN = 0.98
const UNRELATED = 0.004

/** Steps of one kind that the failure may need, the likeliest first, and the chance that it needs the first. */
type Group = [chance: number, steps: readonly Step[]]

/** For each of a few violations: the chance that it needs each step. */
export function suspectSteps({ played, violations }: Hint, plan: Plan): Map<Step, number>[] {
  // `tear` and `stale` send a message that no step names, so skip a violation that is only about such a message.
  const clues = violations.filter((clue) => namedBy(clue, played).length > 0)
  const spread = clues.filter((_, index) => index % Math.ceil(clues.length / MOST_CLUES) === 0)
  return (spread.length > 0 ? spread : [{ keys: [] }]).map((clue) => chancesFor(clue, played, plan))
}

function namedBy({ keys }: Clue, played: readonly Step[]): Step[] {
  return played.filter(({ text, ask }) => keys.includes(text as string) || keys.includes(ask as string))
}

function chancesFor(clue: Clue, played: readonly Step[], plan: Plan): Map<Step, number> {
  const named = namedBy(clue, played)
  const chances = new Map(played.map((step) => [step, named.includes(step) ? CERTAIN : UNRELATED]))
  const raise = (step: Step, chance: number): unknown => chances.set(step, Math.max(chances.get(step) ?? 0, chance))
  for (const [chance, steps] of named.length > 0 ? aroundMessages(clue, played, plan) : beforeTheEnd(played, plan))
    for (const [rank, step] of steps.entries()) raise(step, chance * discount(step, steps.slice(0, rank)))
  // If a message is needed, then so are probably the faults that were in effect when it was sent.
  const state = new FaultState(plan)
  for (const step of played) {
    for (const fault of step.peer === undefined ? [] : state.inEffect) {
      const isInTheWay = fault.on === step.peer || !plan.agents.includes(fault.on)
      raise(fault, (chances.get(step) as number) * (isInTheWay ? 0.7 : 0.05))
    }
    state.apply(step)
  }
  return chances
}

/** A step is less likely than those before it in its group, and much less if it repeats a fault among them. */
function discount(step: Step, likelier: readonly Step[]): number {
  if (step.peer !== undefined) return 0.6 ** likelier.length
  const kindOf = (each: Step): string => `${each.do} ${each.on} ${each.ms}`
  const kinds = likelier.map(kindOf)
  const repeats = kinds.filter((kind) => kind === kindOf(step)).length
  return 0.5 ** new Set(kinds).size * 0.3 ** repeats
}

function aroundMessages(clue: Clue, played: readonly Step[], plan: Plan): Group[] {
  const { receiver, isPending } = clue
  const named = namedBy(clue, played)
  const first = named[0] as Step
  // An operation of the plugin's own, such as a broadcast, may reach more agents than its step names.
  const isDirect = (step: Step): boolean => ['send', 'ask', 'reply'].includes(step.do)
  const receivers = [receiver, ...named.filter(isDirect).map(({ peer }) => peer)].flatMap((name) => name ?? [])
  const at = played.indexOf(first)
  const [before, after] = [played.slice(0, at).reverse(), played.slice(at + 1)]
  const hitsReceiver = (step: Step): boolean => plan.isFault(step) && receivers.includes(step.on)
  const isShared = (step: Step): boolean => plan.isFault(step) && !plan.agents.includes(step.on)
  const isRelated = (step: Step): boolean =>
    hitsReceiver(step) || isShared(step) || receivers.includes(step.to as string)
  const isRareAndRelated = (step: Step): boolean => isRare(step, plan) && isRelated(step)
  const isMail = (step: Step): boolean =>
    step.peer !== undefined &&
    !named.includes(step) &&
    (step.do === 'ask') === (first.do === 'ask') &&
    receivers.some((name) => (isDirect(step) ? step.peer === name : step.on !== name))
  const collects = (isOwn: boolean): Step[] =>
    after.filter((step) => step.do === 'collect' && receivers.includes(step.on) === isOwn)
  const endsReceiver = after.filter((step) => hitsReceiver(step) && plan.endsProcess(step))
  const latest = played.toReversed()
  // A final violation ends the run at once, so the last steps probably caused it.
  const lastSteps: Group[] = [
    [0.4, endsReceiver.toReversed()],
    [0.4, collects(true).toReversed()],
    [0.3, latest],
    [0.2, latest.filter(isMail)],
  ]
  return [
    [0.6, after.filter(isRareAndRelated)],
    [0.5, endsReceiver],
    [0.5, faultsInEffect(played.slice(0, at), plan).filter(hitsReceiver)],
    [0.4, after.filter((step) => isShared(step) && plan.endsProcess(step))],
    [0.4, collects(true)],
    [0.3, before.filter(isRareAndRelated)],
    [0.3, before.filter(isMail)],
    [0.25, after.filter(isMail)],
    [0.2, before.filter((step) => receivers.includes(step.peer as string))],
    [0.15, collects(false)],
    [0.05, after.filter(hitsReceiver)],
    [0.03, before.filter(isRelated)],
    ...(isPending ? [] : lastSteps),
  ]
}

/** A failure that names no message, such as a wrong roster, shows soon after its cause. */
function beforeTheEnd(played: readonly Step[], plan: Plan): Group[] {
  const latest = played.toReversed()
  return [
    ...faultsInEffect(played, plan).map((step): Group => [0.5, [step]]),
    [0.5, latest.filter((step) => plan.isFault(step))],
    [0.8, latest.filter((step) => isRare(step, plan))],
    [0.5, latest.filter((step) => plan.faults.has(step.do) && plan.helpers.includes(step.on))],
    [0.2, latest.filter((step) => !plan.isFault(step))],
  ]
}

function faultsInEffect(steps: readonly Step[], plan: Plan): Step[] {
  const state = new FaultState(plan)
  for (const step of steps) state.apply(step)
  return state.inEffect
}

/** Faults other than the default ones are generated seldom, so one that comes before a failure is probably its cause. */
function isRare(step: Step, plan: Plan): boolean {
  return plan.faults.has(step.do) && !(step.do in DEFAULT_FAULTS)
}
