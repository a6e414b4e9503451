import * as fc from 'fast-check'
import { now } from '../../base/clock.ts'
import { formatDuration, quote } from '../../base/format.ts'
import type { Context } from './context.ts'
import { checkExplorationCoverage, checkHelpersSeen } from './coverage.ts'
import { sequences } from './generate.ts'
import type { Plan } from './plan.ts'
import { findingError } from './report.ts'
import { type Run, runSteps } from './run.ts'
import { firstSeed, ownSeeds, readPart } from './seeds.ts'
import { countSituations } from './situations.ts'
import { keepTrace, removeEarlierTraces, testOfRun } from './traces.ts'
import { Trials } from './trials.ts'
import type { Exploration, ExploreOptions, KnownFinding, Step, System } from './types.ts'
import { checkExploreOptions, checkSystem } from './validate.ts'

export async function search(system: System, options: ExploreOptions, given: Context): Promise<Exploration> {
  const plan = checkSystem(system)
  checkExploreOptions(options, plan)
  const { runs = Number.POSITIVE_INFINITY, steps = 60, shrinkBudget = 120_000, replays = 5, known = [] } = options
  const { shrinkTo = 0, budget = options.runs ? Number.POSITIVE_INFINITY : 20_000 } = options
  const { onProgress = (line) => void process.stderr.write(`explore: ${line}\n`) } = options
  const started = now()
  if (Number.isFinite(budget) && started + budget > given.deadline)
    throw new TypeError(
      `The budget of ${formatDuration(budget)} is more than the test has. Give the test a longer { timeout }, with room for shrinking.`,
    )
  const first = firstSeed(options)
  const source = sequences(plan, steps)
  const context = { ...given, signal: AbortSignal.any([options.signal ?? [], given.signal ?? []].flat()) }
  const passed: Run[] = []
  removeEarlierTraces(context.test)

  // Each run has its own seed, so a failure can be played again without the runs before it.
  for (const seed of ownSeeds(first, runs)) {
    if (passed.length > 0 && now() - started >= budget) break
    const [number, runStarted] = [passed.length + 1, now()]
    const sequence = (await fc.sample(source, { seed, numRuns: 1 }))[0] as Step[]
    const run = await runSteps(plan, sequence, { ...context, known, test: testOfRun(context.test, number) })
    const { played, failure } = run
    const counts = Object.values(countSituations(plan, [played]))
    const facts = [
      `${played.length} steps`,
      failure ? `broke '${failure.broken}'` : run.known.size > 0 ? 'ok but for what is known' : 'ok',
      `${counts.filter(Boolean).length} of ${counts.length} situations`,
      `at ${formatDuration(now() - started)}`,
    ]
    onProgress(`run ${number}, seed ${seed}: ${facts.join(', ')}`)
    passed.push(run)
    if (!failure) continue

    const found = { seed, runs: number, foundAfterMs: now() - started }
    const trials = { shrinkBudget, shrinkTo, replays, known, onProgress, firstRunMs: now() - runStarted }
    const conclusion = await new Trials(plan, failure, context, trials).conclude()
    const trace = keepTrace(context.test, conclusion.failure.trace)
    if (trace) await context.onTrace?.(trace)
    throw findingError({ ...found, trace: trace?.dir }, conclusion, played.length)
  }

  const situations = countSituations(
    plan,
    passed.map(({ played }) => played),
  )
  if (passed.length > 0) reportCoverage(plan, passed, situations, onProgress)
  else onProgress(`none of the ${runs} seeds is in part ${process.env.TROUPE_PART}`)
  // Only the first part of a split hunt replays the known findings, since the result is the same in each.
  const gone = readPart().part === 1 ? await findFixed(plan, known, replays, context, onProgress) : []
  const sum = (of: (run: Run) => number): number => passed.reduce((total, run) => total + of(run), 0)
  return {
    seed: first,
    runs: passed.length,
    steps: sum(({ played }) => played.length),
    messages: sum(({ delivered }) => delivered),
    situations,
    known: known.map((each) => ({
      reason: each.reason,
      runs: sum((run) => Number(run.known.has(each))),
      isGone: gone.includes(each),
    })),
  }
}

function reportCoverage(
  plan: Plan,
  runs: readonly Run[],
  situations: Exploration['situations'],
  onProgress: (line: string) => void,
): void {
  const unchecked = checkExplorationCoverage(plan, runs)
  checkHelpersSeen(plan.system, runs)
  if (unchecked.length > 0) onProgress(`too few steps to check ${unchecked.join(', ')}`)
  const names = (isReached: boolean): string[] =>
    Object.keys(situations).filter((name) => Boolean(situations[name]) === isReached)
  if (names(true).length > 0) onProgress(`reached: ${names(true).join('; ')}`)
  if (names(false).length > 0) onProgress(`never reached: ${names(false).join('; ')}`)
}

/** The known findings whose steps no longer fail. Left in the list, each would hide new bugs that look like it. */
async function findFixed(
  plan: Plan,
  known: readonly KnownFinding[],
  replays: number,
  context: Context,
  onProgress: (line: string) => void,
): Promise<KnownFinding[]> {
  const gone: KnownFinding[] = []
  for (const finding of known) {
    const replay = (): Promise<Run> => runSteps(plan, finding.steps, { ...context, focus: finding.broken })
    let run = await replay()
    for (let times = 1; !run.failure && times < replays; times++) run = await replay()
    onProgress(`known finding ${quote(finding.reason)}: ${run.failure ? 'still happens' : 'no longer happens'}`)
    if (run.failure) continue
    gone.push(finding)
    run.refuseIfStrict(
      `The known finding ${quote(finding.reason)} no longer happens: its steps did not break '${finding.broken}' in ${replays} replays. Take it out of \`known\`.`,
    )
  }
  return gone
}
