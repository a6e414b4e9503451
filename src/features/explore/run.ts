import type { Evidence } from '../../events/evidence.ts'
import { findUnchecked } from '../guarantees/coverage.ts'
import { explainViolations, findViolations } from '../guarantees/guarantees.ts'
import type { Guarantee } from '../guarantees/terms.ts'
import { describeUnrecognised } from '../guarantees/unrecognised.ts'
import { openTroupe } from '../open-troupe.ts'
import type { TestInfo } from '../trace/start.ts'
import { DescriptionError, NoRosterError } from './description-error.ts'
import { Judge, type JudgeOptions, type Verdict } from './judge.ts'
import { Participants } from './participants.ts'
import type { Plan } from './plan.ts'
import { playSteps } from './play.ts'
import { Player } from './player.ts'
import type { Hint } from './suspicion.ts'
import { type TraceText, takeTrace } from './traces.ts'
import type { Finding, KnownFinding, Step } from './types.ts'

export interface RunOptions extends JudgeOptions {
  test: TestInfo
  signal?: AbortSignal
  /** Used if the system has no `baseDir`. */
  baseDir?: string
}

export interface Failure extends Hint {
  broken: Finding['broken']
  message: string
  /** Whether the failure is that something did not happen in time, which a slow machine can also cause. */
  isPending: boolean
  trace?: TraceText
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
  /** The known findings that occurred, and were ignored. */
  known: Set<KnownFinding>
  /** What broke besides the focus, with a claim for each. */
  alsoBroke: Judge['alsoBroke']
  refuseIfStrict(message: string): void
  failure?: Failure
}

/** Plays steps on a fresh troupe. It rejects for an error that the steps did not cause, such as a host that does not boot. */
export async function runSteps(plan: Plan, steps: readonly Step[], options: RunOptions): Promise<Run> {
  try {
    return await runOnce(plan, steps, options)
  } catch (error) {
    if (!(error instanceof NoRosterError) || steps.length === 0) throw error
    // The first fault may have broken the roster. A run without steps shows whether the description is to blame.
    await runOnce(plan, [], options)
    return runOnce(plan, steps, options)
  }
}

async function runOnce(plan: Plan, steps: readonly Step[], options: RunOptions): Promise<Run> {
  const {
    messages,
    bootTimeout = 30_000,
    baseDir = options.baseDir,
    strict,
    writable,
    allowRefusedChanges,
    confine,
  } = plan.system
  const { signal } = options
  signal?.throwIfAborted()
  // An ask may stay open for a whole run, and any step may be a boot.
  const longestWait = Math.max(plan.timeout, ...plan.terms.map(({ within = 0 }) => within))
  const timeout = (longestWait + bootTimeout) * (steps.length + 1)
  const troupe = await openTroupe(
    { messages, bootTimeout, baseDir, strict, writable, allowRefusedChanges, confine, timeout },
    options.test,
  )
  let run: Run | undefined
  let abort = (): void => {}
  try {
    const participants = new Participants(troupe, plan)
    abort = () => participants.fail(signal?.reason)
    signal?.addEventListener('abort', abort)
    signal?.throwIfAborted()
    await participants.start(steps)
    run = await playAndJudge(new Player(participants, plan), steps, options)
    if (run.failure) troupe.noteFailures([{ message: run.failure.message }])
    else run.helpersSeen = await participants.helpersSeen()
    return run
  } finally {
    signal?.removeEventListener('abort', abort)
    // The run has been judged, so only end the open calls and the processes. A host can take seconds to stop, so kill
    // them if the plugin is meant to survive that.
    await troupe.finish('skipped', plan.chosenFaults.includes('kill') ? 'kill' : 'stop').finally(() => {
      const trace = troupe.endTrace(run?.failure ? 'failed' : 'passed')
      if (run?.failure && trace) run.failure.trace = takeTrace(trace)
    })
  }
}

async function playAndJudge(player: Player, steps: readonly Step[], options: RunOptions): Promise<Run> {
  const { participants, faultState } = player
  const { guarantees, terms } = faultState.plan
  const judge = new Judge(faultState, options)
  const played: Step[] = []
  let failure: Failure | undefined
  const verdict = await playSteps(player, judge, steps, played).catch(async (error: Error): Promise<Verdict> => {
    if (options.signal?.aborted || error instanceof DescriptionError) throw error
    const { message } = participants.failure ?? error
    const suspect = { guarantee: 'error' as const, claim: participants.withoutSecrets(message), keys: [] }
    if (!judge.excuses(suspect) && judge.decide([suspect]).length > 0)
      failure = {
        broken: 'error',
        message: participants.withoutSecrets(message),
        played,
        violations: [],
        isPending: !participants.failure,
      }
    return { history: await participants.observe(), violations: [] }
  })
  const { history } = verdict
  for (const violation of findViolations(history, terms)) judge.excuses(violation)
  const unchecked = findUnchecked(history, guarantees)
  return {
    played,
    delivered: history.messages.filter(({ arrivals }) => arrivals.length > 0).length,
    asks: history.messages.filter(({ kind }) => kind === 'ask').length,
    helpersSeen: [],
    checked: new Set(guarantees.filter((name) => !unchecked.includes(name))),
    unrecognised: describeUnrecognised(history),
    known: judge.excused,
    alsoBroke: judge.alsoBroke,
    refuseIfStrict: (message) => participants.refuseIfStrict(message),
    failure: failure ?? toFailure(verdict, played, participants),
  }
}

function toFailure({ history, violations }: Verdict, played: Step[], participants: Participants): Failure | undefined {
  const [worst] = violations
  if (!worst) return undefined
  return {
    broken: worst.guarantee,
    message: participants.withoutHome(explainViolations(violations, history)),
    played,
    violations: violations.filter(({ guarantee }) => guarantee === worst.guarantee),
    isPending: worst.isPending ?? false,
  }
}
