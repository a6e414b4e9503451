import { formatFailure } from '../../events/evidence.ts'
import { showCommand } from '../trace/show-command.ts'
import type { Context } from './context.ts'
import { checkHelpersSeen, checkReplayCoverage } from './coverage.ts'
import { runSteps } from './run.ts'
import { keepTrace } from './traces.ts'
import type { Step, System } from './types.ts'
import { checkSteps, checkSystem } from './validate.ts'

export async function replaySteps(system: System, steps: readonly Step[], context: Context): Promise<void> {
  const plan = checkSystem(system)
  checkSteps(steps, plan)
  const run = await runSteps(plan, steps, context)
  if (!run.failure) {
    checkHelpersSeen(system, [run])
    return checkReplayCoverage(plan, run)
  }
  const { message } = run.failure
  const trace = keepTrace(context.test, run.failure.trace)
  if (trace) await context.onTrace?.(trace)
  throw new Error(formatFailure(message, [['Trace', trace ? [showCommand(trace.dir)] : []]]))
}
