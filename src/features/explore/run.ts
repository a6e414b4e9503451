import { randomUUID } from 'node:crypto'
import type { Evidence } from '../../events/evidence.ts'
import type { History } from '../../messages/types.ts'
import { findUnchecked } from '../guarantees/coverage.ts'
import {
  confirmViolations,
  explainViolations,
  findViolations,
  type Guarantee,
  type Violation,
} from '../guarantees/guarantees.ts'
import { describeUnrecognised } from '../guarantees/unrecognised.ts'
import { openTroupe } from '../open-troupe.ts'
import type { TestInfo } from '../trace/start.ts'
import type { TraceWriter } from '../trace/writer.ts'
import { waitForRoster } from './converge.ts'
import { DescriptionError } from './description-error.ts'
import { finishRun } from './finish.ts'
import { Participants } from './participants.ts'
import type { Plan } from './plan.ts'
import { Player } from './player.ts'
import type { Hint } from './shrink.ts'
import type { Finding, Step, System } from './types.ts'
import { DEFAULT_TIMEOUT_MS } from './validate.ts'

export interface RunOptions {
  test: Pick<TestInfo, 'title' | 'file'>
  /** How long a silence has to be for what is awaited to count as lost. */
  silenceLimit: number
  signal?: AbortSignal
  /** For a system that has none. */
  baseDir?: string
}

export interface Failure extends Hint {
  broken: Finding['broken']
  message: string
  /** It says that something did not happen in time, which a slow machine can also cause. */
  isPending: boolean
  trace?: TraceWriter
}

export interface Run {
  played: Step[]
  /** How many messages arrived. */
  delivered: number
  /** How many calls were recognised as asks. */
  asks: number
  helpersSeen: [helper: string, isSeen: boolean][]
  /** The guarantees that had something to look at. */
  checked: Set<Guarantee>
  /** What the description made of the run, for an error that says that nothing was checked. */
  unrecognised: Evidence[]
  refuseIfStrict(message: string): void
  failure?: Failure
}

export function emptyRun(): Run {
  return {
    played: [],
    delivered: 0,
    asks: 0,
    helpersSeen: [],
    checked: new Set(),
    unrecognised: [],
    refuseIfStrict() {},
  }
}

/** Plays steps on a fresh troupe. It rejects for an error that the steps did not cause, such as a host that does not boot. */
export async function runSteps(plan: Plan, steps: readonly Step[], options: RunOptions): Promise<Run> {
  const { system } = plan
  const { messages, bootTimeout = 30_000, baseDir = options.baseDir, strict, timeout = DEFAULT_TIMEOUT_MS } = system
  const { signal } = options
  signal?.throwIfAborted()
  // An ask may stay open for a whole run, and any step may be a boot.
  const troupe = await openTroupe(
    { messages, bootTimeout, baseDir, strict, timeout: (timeout + bootTimeout) * (steps.length + 1) },
    { ...options.test, id: randomUUID(), root: process.cwd() },
  )
  const run = emptyRun()
  let abort = (): void => {}
  try {
    const participants = new Participants(troupe, plan)
    run.refuseIfStrict = (message) => participants.refuseIfStrict(message)
    abort = () => participants.fail(signal?.reason)
    signal?.addEventListener('abort', abort)
    signal?.throwIfAborted()
    await participants.start(steps)
    run.failure = await playAll(new Player(participants, plan), system, steps, run, options.silenceLimit).catch(
      (error: Error) => {
        if (signal?.aborted || error instanceof DescriptionError) throw error
        const { message } = participants.failure ?? error
        return {
          broken: 'error',
          message,
          played: run.played,
          keys: [],
          isPending: !participants.failure,
        } as const
      },
    )
    if (run.failure) troupe.noteFailures([{ message: run.failure.message }])
    else run.helpersSeen = await participants.helpersSeen()
    return run
  } finally {
    signal?.removeEventListener('abort', abort)
    // The verdict is in. What is left is to end the calls that are still open, and the processes.
    await troupe.finish('skipped').finally(() => {
      const trace = troupe.endTrace(run.failure ? 'failed' : 'passed')
      if (run.failure) run.failure.trace = trace
    })
  }
}

async function playAll(
  player: Player,
  system: System,
  steps: readonly Step[],
  run: Run,
  silenceLimit: number,
): Promise<Failure | undefined> {
  const { participants } = player
  const judge = (history: History, violations: readonly Violation[]): Failure | undefined => {
    participants.signal.throwIfAborted()
    run.delivered = history.messages.filter(({ arrivals }) => arrivals.length > 0).length
    run.asks = history.messages.filter(({ kind }) => kind === 'ask').length
    const [worst] = violations
    if (!worst) return undefined
    const message = participants.withoutHome(explainViolations(violations, history))
    return {
      broken: worst.guarantee,
      message,
      played: run.played,
      keys: violations
        .filter(({ guarantee }) => guarantee === worst.guarantee)
        .slice(0, 3)
        .flatMap(({ keys }) => keys),
      isPending: worst.isPending ?? false,
    }
  }
  const judgeAll = async (): Promise<Failure | undefined> => {
    const { history, isRosterOnly } = await finishRun(player, system, silenceLimit)
    const unchecked = findUnchecked(history, system.guarantees)
    for (const name of system.guarantees) if (!unchecked.includes(name)) run.checked.add(name)
    run.unrecognised = describeUnrecognised(history)
    return judge(history, findViolations(history, isRosterOnly ? ['roster'] : system.guarantees))
  }
  for (const step of steps) {
    run.played.push(step)
    if (!(await player.play(step))) run.played.pop()
    const early = system.guarantees.filter((name) => ['noDuplicates', 'order', 'noPhantoms'].includes(name))
    const { history, violations } = await confirmViolations(
      early,
      () => participants.observe(),
      () => participants.sync(),
    )
    const failure = judge(history, violations)
    if (failure) return failure
    const isCalm = !step.rush && player.faultState.isCalm
    const wrong = isCalm && player.faultState.plan.isFault(step) && (await waitForRoster(player, system, silenceLimit))
    if (wrong) return judge(wrong, findViolations(wrong, ['roster']))
    // A later fault would end a hung ask, and so hide it.
    const hung = system.guarantees.includes('replies') && player.hasOrphanedAsk() && (await judgeAll())
    if (hung) return hung
  }
  return judgeAll()
}
