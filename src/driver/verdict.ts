import type { TroupeAgent } from './agent.ts'
import { subjectOf } from './settle.ts'
import type { Stage } from './stage.ts'

/** How the test's own code ended. */
export type Outcome = 'passed' | 'failed' | 'timedOut' | 'skipped'

/** What fails the test besides its own assertions. Called while the agents still run. */
export async function findFailures(
  stage: Stage,
  agents: ReadonlyMap<string, TroupeAgent>,
  outcome: Outcome,
): Promise<unknown[]> {
  if (outcome === 'skipped') return []
  if (outcome !== 'passed') return explainFailed(stage, outcome)

  const forgotten = [...stage.pending].filter(({ kind }) => kind === 'assertion')
  if (forgotten.length > 0) {
    return forgotten.map((wait) => stage.explain(wait, 'The test ended first. Put `await` before this assertion.'))
  }
  await Promise.all([...agents.values()].map(({ scenario }) => scenario?.over))
  const behind = [...agents.values()].filter(
    ({ llm, plan }) => !plan.options.allowUnusedSteps && llm.unusedSteps().length > 0,
  )
  if (behind.length > 0) {
    // A turn that is under way may be about to use them. If it hangs, the unused steps are what to report.
    const settled = stage.wait({ headline: () => '' }, subjectOf(stage, agents).settle)
    await settled.catch(() => {})
  }
  if (stage.failure) return [stage.failure.error]
  return [...missedRejections(stage), ...behind.flatMap(({ llm }) => thrownBy(() => llm.verify()))]
}

// The test has its own error. Unused steps follow from that, but a crash that it did not see may be the cause.
function explainFailed(stage: Stage, outcome: Outcome): unknown[] {
  const hidden = stage.failure && !stage.failure.shown ? [stage.failure.error] : []
  const stuck = outcome === 'timedOut' ? [...stage.pending].at(-1) : undefined
  return [...hidden, ...missedRejections(stage), ...(stuck ? [stage.explain(stuck, 'The test timed out first.')] : [])]
}

function missedRejections(stage: Stage): unknown[] {
  return stage.rejections
    .filter(({ error, promise }) => !promise.awaited && error !== stage.failure?.error)
    .map(({ error }) => error)
}

function thrownBy(check: () => void): unknown[] {
  try {
    check()
    return []
  } catch (error) {
    return [error]
  }
}
