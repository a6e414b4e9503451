import { FaultState, possibleSteps } from './fault-state.ts'
import type { Plan } from './plan.ts'
import type { Step } from './types.ts'

/** How many of the steps that were left out are looked at, from the nearest backwards. */
const LOOK_BACK = 60

/** The wanted steps in the order of `played`, each after the step that makes it possible, such as its agent's restart. */
export function withPrerequisites(wanted: readonly Step[], played: readonly Step[], plan: Plan): Step[] {
  const kept = new Set<Step>()
  const inOrder = (...more: Step[]): Step[] => played.filter((step) => kept.has(step) || more.includes(step))
  let state = new FaultState(plan)
  for (const step of inOrder(...wanted)) {
    if (!state.allows(step)) {
      const prerequisite = played
        .slice(0, played.indexOf(step))
        .filter((other) => !kept.has(other))
        .slice(-LOOK_BACK)
        .findLast((other) => possibleSteps(inOrder(other, step), plan).length === kept.size + 2)
      if (!prerequisite) continue
      kept.add(prerequisite)
      state = new FaultState(plan)
      for (const each of inOrder()) state.apply(each)
    }
    state.apply(step)
    kept.add(step)
  }
  return inOrder()
}
