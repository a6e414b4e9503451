import { FaultState, possibleSteps } from './fault-state.ts'
import type { Plan } from './plan.ts'
import type { Step } from './types.ts'

/** The wanted steps in the order of `played`, each after the step that makes it possible, such as its agent's restart. */
export function withPrerequisites(wanted: readonly Step[], played: readonly Step[], plan: Plan): Step[] {
  let kept: Step[] = []
  let state = new FaultState(plan)
  for (const step of played.filter((each) => wanted.includes(each))) {
    if (state.allows(step)) {
      state.apply(step)
      kept.push(step)
      continue
    }
    const plus = (other: Step): Step[] =>
      played.filter((each) => each === other || each === step || kept.includes(each))
    const prerequisite = played
      .slice(0, played.indexOf(step))
      .findLast((other) => !kept.includes(other) && possibleSteps(plus(other), plan).length === kept.length + 2)
    if (!prerequisite) continue
    kept = plus(prerequisite)
    state = new FaultState(plan)
    for (const each of kept) state.apply(each)
  }
  return kept
}
