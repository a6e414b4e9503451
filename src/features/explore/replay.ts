import { formatFailure } from '../../events/evidence.ts'
import { showCommand } from '../trace/show-command.ts'
import { checkHelpersSeen, checkReplayCoverage } from './coverage.ts'
import { FaultState } from './fault-state.ts'
import { runSteps } from './run.ts'
import type { Context } from './trials.ts'
import type { Step, System } from './types.ts'
import { checkSteps, checkSystem, DEFAULT_TIMEOUT_MS } from './validate.ts'

export async function replaySteps(system: System, steps: readonly Step[], context: Context): Promise<void> {
  const plan = checkSystem(system)
  checkSteps(steps, plan)
  const state = new FaultState(plan)
  for (const [index, step] of steps.entries()) {
    const reason = state.isPossible(step)
      ? !state.allows(step) && `the precondition of '${step.do}' does not hold`
      : `${step.on} is in no state to ${step.do}`
    if (reason) throw new TypeError(`Step ${index + 1} cannot follow those before it: ${reason}.`)
    state.apply(step)
  }
  const run = await runSteps(plan, steps, { ...context, silenceLimit: system.timeout ?? DEFAULT_TIMEOUT_MS })
  if (!run.failure) {
    checkHelpersSeen(system, [run])
    return checkReplayCoverage(plan, run)
  }
  const { trace, message } = run.failure
  if (trace) await context.onTrace?.(trace)
  throw new Error(formatFailure(message, [['Trace', trace ? [showCommand(trace.dir)] : []]]))
}
