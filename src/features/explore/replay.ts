import { formatFailure } from '../../events/evidence.ts'
import { showCommand } from '../trace/show-command.ts'
import { checkHelpersSeen, checkReplayCoverage } from './coverage.ts'
import { possibleSteps } from './fault-state.ts'
import { runSteps } from './run.ts'
import type { Context } from './trials.ts'
import type { Step, System } from './types.ts'
import { checkSteps, checkSystem, DEFAULT_TIMEOUT_MS } from './validate.ts'

export async function replaySteps(system: System, steps: readonly Step[], context: Context): Promise<void> {
  const choices = checkSystem(system)
  checkSteps(steps, choices)
  const possible = possibleSteps(steps, choices.helpers)
  const odd = steps.findIndex((step, index) => step !== possible[index])
  if (odd !== -1)
    throw new TypeError(
      `Step ${odd + 1} cannot follow those before it: ${steps[odd]?.on} is in no state to ${steps[odd]?.do}.`,
    )
  const run = await runSteps(system, steps, { ...context, silenceLimit: system.timeout ?? DEFAULT_TIMEOUT_MS })
  if (!run.failure) {
    checkHelpersSeen(system, [run])
    return checkReplayCoverage(system, run)
  }
  const { trace, message } = run.failure
  if (trace) await context.onTrace?.(trace)
  throw new Error(formatFailure(message, [['Trace', trace ? [showCommand(trace.dir)] : []]]))
}
