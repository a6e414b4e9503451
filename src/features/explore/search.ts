import { randomInt } from 'node:crypto'
import * as fc from 'fast-check'
import { now } from '../../base/clock.ts'
import { formatDuration } from '../../base/format.ts'
import { checkExplorationCoverage, checkHelpersSeen } from './coverage.ts'
import { sequences } from './generate.ts'
import { explainFinding } from './report.ts'
import type { Run } from './run.ts'
import { Shrinking } from './shrink.ts'
import { type Context, Trials } from './trials.ts'
import type { Exploration, ExploreOptions, Finding, System } from './types.ts'
import { checkExploreOptions, checkSystem } from './validate.ts'

const SEEDS = 2 ** 31

export async function search(system: System, options: ExploreOptions, context: Context): Promise<Exploration> {
  const plan = checkSystem(system)
  checkExploreOptions(options)
  const { runs = Number.POSITIVE_INFINITY, steps = 60, shrinkBudget = 120_000, replays = 5 } = options
  const { budget = options.runs ? Number.POSITIVE_INFINITY : 20_000 } = options
  const { onProgress = (line) => void process.stderr.write(`explore: ${line}\n`) } = options
  const started = now()
  if (Number.isFinite(budget) && started + budget > context.deadline)
    throw new TypeError(
      `The budget of ${formatDuration(budget)} is more than the test has. Give the test a longer { timeout }, with room for shrinking.`,
    )
  const total: Exploration = { seed: firstSeed(options), runs: 0, steps: 0, messages: 0 }
  const source = sequences(plan, steps)
  const signal = AbortSignal.any([options.signal ?? [], context.signal ?? []].flat())
  const passed: Run[] = []

  // A seed for each run, so that a failure is played again without those before it.
  while (total.runs < runs && (total.runs === 0 || now() - started < budget)) {
    const seed = (total.seed + total.runs++) % SEEDS
    const trials = new Trials(plan, { ...context, signal }, shrinkBudget)
    const property = fc.asyncProperty(new Shrinking(source, plan, () => trials.hint()), async (sequence) => {
      const isFirst = trials.first === undefined
      const run = await trials.play(sequence)
      const { played, delivered, failure } = run
      if (trials.fatal) return true
      if (isFirst) {
        passed.push(run)
        total.steps += played.length
        total.messages += delivered
        const verdict = failure ? `broke '${failure.broken}'` : 'ok'
        onProgress(
          `run ${total.runs}, seed ${seed}: ${played.length} steps, ${verdict}, at ${formatDuration(now() - started)}`,
        )
      } else if (failure) onProgress(`shrunk to ${played.length} steps`)
      return !failure
    })
    // fast-check's own error is dropped, because `trials` has the failure with its proof and its trace.
    await fc.assert(property, { seed, numRuns: 1 }).catch((error: unknown) => trials.first ?? Promise.reject(error))
    if (trials.fatal && !trials.first) throw trials.fatal.error
    if (!trials.first) continue

    const { failure, note, ...tally } = await trials.conclude(replays, onProgress)
    const finding: Finding = {
      seed,
      broken: failure.broken,
      runs: total.runs,
      foundAfterMs: trials.foundAt - started,
      steps: [...failure.played],
      ...tally,
      trace: failure.trace?.dir,
    }
    if (failure.trace) await context.onTrace?.(failure.trace)
    throw Object.assign(new Error(explainFinding(finding, failure, trials.first.played.length, note)), { finding })
  }
  const unchecked = checkExplorationCoverage(plan, passed)
  checkHelpersSeen(system, passed)
  if (unchecked.length > 0) onProgress(`too few steps to check ${unchecked.join(', ')}`)
  return total
}

function firstSeed({ seed }: ExploreOptions): number {
  const given = process.env.TROUPE_SEED
  if (!given) return seed ?? randomInt(SEEDS)
  if (/^\d+$/.test(given) && Number(given) < SEEDS) return Number(given)
  throw new TypeError(`TROUPE_SEED must be a whole number from 0 to ${SEEDS - 1}, got '${given}'.`)
}
