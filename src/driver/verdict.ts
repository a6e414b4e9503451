import { at } from '../events/call-site.ts'
import { formatDuration } from '../events/format.ts'
import { now } from '../events/timeline.ts'
import type { TroupeAgent } from './agent.ts'
import { pause, settle } from './rest.ts'
import type { Stage } from './stage.ts'

/** How the test's own code ended. */
export type Outcome = 'passed' | 'failed' | 'timedOut' | 'skipped'

const PAUSE_MS = 2000

/** What fails the test besides its own assertions. Called while the agents still run. */
export async function findFailures(
  stage: Stage,
  agents: ReadonlyMap<string, TroupeAgent>,
  outcome: Outcome,
): Promise<unknown[]> {
  if (outcome === 'skipped') return []
  if (outcome !== 'passed') return explainFailed(stage, outcome)

  const forgotten = [...stage.pending].filter(
    ({ kind, promise }) => kind === 'assertion' || (!kind && !promise?.awaited),
  )
  if (forgotten.length > 0) {
    return forgotten.map((wait) => stage.explain(wait, 'The test ended first. Put `await` before this call.'))
  }
  await Promise.all([...agents.values()].map(({ scenario }) => scenario?.over))
  const behind = [...agents.values()].filter(
    ({ llm, plan }) => !plan.options.allowUnusedSteps && llm.unusedSteps().length > 0,
  )
  // A turn that is under way may be about to use those steps, to ask for one too many or to crash. Whether the test
  // fails must not depend on who is quicker. A turn that never ends is no failure in itself.
  const [wait, timeout] = behind.length > 0 ? [settle, undefined] : [pause, PAUSE_MS]
  await stage.wait({ headline: () => '', timeout }, (signal) => wait(stage, agents, signal)).catch(() => {})
  const checks = await Promise.allSettled(stage.finalChecks.map((check) => check()))
  if (stage.failure) return [stage.failure.error]
  const broken = checks.flatMap((check) => (check.status === 'rejected' ? [check.reason] : []))
  return [...missedRejections(stage), ...broken, ...behind.flatMap(({ llm }) => thrownBy(() => llm.verify()))]
}

// The test has its own error. Unused steps follow from that, but a crash that it did not see may be the cause.
function explainFailed(stage: Stage, outcome: Outcome): unknown[] {
  const hidden = stage.failure && !stage.failure.shown ? [stage.failure.error] : []
  return [...hidden, ...missedRejections(stage), ...(outcome === 'timedOut' ? explainTimeout(stage) : [])]
}

function explainTimeout(stage: Stage): Error[] {
  const stuck = [...stage.pending].at(-1)
  if (!stuck) return []
  const waited = now() - stuck.started
  const sentence = `The test timed out first, ${formatDuration(waited)} into this wait.`
  // A wait that had less time than the calls before it is not to blame, so its own advice would mislead.
  const isLate = stage.timeSpent.total > waited
  const evidence = (stuck.evidence?.() ?? []).filter(([label]) => !isLate || label !== 'Fix')
  if (isLate)
    evidence.push(stage.timeSpent.evidence(), ['Fix', ['Give the test more time: test(name, { timeout }, ...)']])
  return [at(stuck.site, stage.describe(`${stuck.headline()}\n${sentence}`, evidence))]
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
