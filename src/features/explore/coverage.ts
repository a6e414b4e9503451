// Fails an exploration or a replay that passed only because its guarantees had nothing to check.

import { formatValue } from '../../base/format.ts'
import { formatFailure } from '../../events/evidence.ts'
import { listNeeds } from '../guarantees/coverage.ts'
import type { Guarantee } from '../guarantees/terms.ts'
import { FaultState } from './fault-state.ts'
import type { Plan } from './plan.ts'
import type { Run } from './run.ts'
import type { Step, System } from './types.ts'

// A correct plugin may refuse a call after a fault, so it takes this many steps without a result to fail the exploration.
const ENOUGH_CHANCES = 5

/** Throws if the runs should have given a guarantee something to check. Returns those for which the runs were too short. */
export function checkExplorationCoverage(plan: Plan, runs: readonly Run[]): Guarantee[] {
  const { guarantees } = plan
  const last = runs.at(-1) as Run
  const explain = (headline: string): string => formatFailure(headline, last.unrecognised)
  const played = runs.flatMap((run) => run.played)
  if (runs.every(({ delivered }) => delivered === 0) && guarantees.some((name) => name !== 'roster'))
    throw new Error(explain(nothingArrived(played)))
  const hasAsked = played.some((step) => step.do === 'ask' && !step.rush)
  if (guarantees.includes('replies') && hasAsked && runs.every(({ asks }) => asks === 0))
    throw new Error(explain("`messages.sent` gave no call the kind 'ask', so the guarantee 'replies' was not checked."))

  const unchecked = guarantees.filter((name) => runs.every((run) => !run.checked.has(name)))
  const missed = unchecked.filter((name) => runs.flatMap((run) => chancesOf(name, plan, run)).length >= ENOUGH_CHANCES)
  if (missed.length > 0)
    throw new Error(explain(`There was nothing to check in ${played.length} steps.\n${listNeeds(missed)}`))
  const needingSends = unchecked.filter((name) => name === 'delivery' || name === 'order')
  if (needingSends.length > 0 && plan.operations.every((name) => name === 'ask'))
    last.refuseIfStrict(`The system has no operation that sends.\n${listNeeds(needingSends)}`)
  return unchecked
}

/** A replay is too short to check every guarantee, but its operations have to reach the plugin. */
export function checkReplayCoverage(plan: Plan, run: Run): void {
  const hasOperated = run.played.some((step) => step.text !== undefined && !step.rush)
  if (hasOperated && run.delivered === 0 && plan.guarantees.some((name) => name !== 'roster'))
    run.refuseIfStrict(
      formatFailure(
        `${nothingArrived(run.played)}\nIf the plugin is right to deliver none of these, add a step whose message arrives.`,
        run.unrecognised,
      ),
    )
}

export function checkHelpersSeen({ helpers }: System, runs: readonly Run[]): void {
  const helpersSeen = runs.flatMap((run) => run.helpersSeen)
  const [missed] = helpersSeen.find(([name]) => !helpersSeen.some(([other, isSeen]) => other === name && isSeen)) ?? []
  if (missed !== undefined)
    throw new Error(
      `No process ever had ${formatValue(helpers?.[missed])} in its command, so ${missed} had no fault. Correct \`helpers\`: troupe.strays() lists the commands.`,
    )
}

function nothingArrived({ length }: readonly Step[]): string {
  return `No message arrived in ${length} steps, so nothing was checked. Either the operations fail, or \`messages\` does not recognise them. TROUPE_TRACE=on keeps a trace of each run.`
}

/** The steps that give a guarantee something to check if the plugin works and its description fits. */
function chancesOf(guarantee: Guarantee, plan: Plan, { played }: Run): Step[] {
  const faultState = new FaultState(plan)
  const undisturbed = played.filter((step) => {
    faultState.apply(step)
    const { on, peer, rush } = step
    return (
      peer !== undefined &&
      !plan.isFault(step) &&
      !rush &&
      !faultState.isStalled &&
      !faultState.isDisturbed(on) &&
      !faultState.isDisturbed(peer)
    )
  })
  const sends = undisturbed.filter((step) => step.do !== 'ask' && step.do !== 'reply')
  if (guarantee === 'delivery') return sends
  if (guarantee === 'order')
    return [...Map.groupBy(sends, (step) => `${step.do} ${step.on} ${step.peer}`).values()].flatMap((route) =>
      route.slice(1),
    )
  // An ask is owed nothing once its asker's process has ended.
  const outlives = (ask: Step): boolean =>
    !played.slice(played.indexOf(ask)).some((step) => step.on === ask.on && plan.endsProcess(step))
  return guarantee === 'replies' ? undisturbed.filter((step) => step.do === 'ask' && outlives(step)) : []
}
