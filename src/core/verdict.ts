import { at } from '../base/call-site.ts'
import { now } from '../base/clock.ts'
import { formatDuration } from '../base/format.ts'
import { pointAtUser } from '../base/user-frame.ts'
import { messageOf } from '../base/values.ts'
import type { TroupeAgent } from './agent/agent.ts'
import { waitUntilAllIdle, waitUntilIdleOrBlocked } from './idle.ts'
import type { TroupeState } from './state.ts'

/** How the test's own code ended. */
export type Outcome = 'passed' | 'failed' | 'timedOut' | 'skipped'

const LAST_TURN_MS = 2000

/** What fails the test besides its own assertions. Called while the agents still run. */
export async function findFailures(
  state: TroupeState,
  agents: ReadonlyMap<string, TroupeAgent>,
  outcome: Outcome,
): Promise<unknown[]> {
  if (outcome === 'skipped') return []
  if (outcome !== 'passed') return explainFailed(state, outcome)

  const forgotten = [...state.pending].filter(
    ({ kind, promise }) => kind === 'assertion' || (!kind && !promise?.awaited),
  )
  if (forgotten.length > 0) {
    return forgotten.map((wait) => state.explain(wait, 'The test ended first. Put `await` before this call.'))
  }
  await Promise.all([...agents.values()].map(({ scenario }) => scenario?.over))
  await Promise.all(state.extensions.map((extension) => extension.beforeVerdict?.()))
  const withUnusedSteps = [...agents.values()].filter(
    ({ llm, lifecycle: { options, launch } }) =>
      launch.child && !options.allowUnusedSteps && llm.unusedSteps().length > 0,
  )
  // A turn that is under way may be about to use those steps, to ask for one too many or to crash. Whether the test
  // fails must not depend on who is quicker. A turn that never ends is no failure in itself.
  const [wait, timeout] =
    withUnusedSteps.length > 0 ? [waitUntilAllIdle, undefined] : [waitUntilIdleOrBlocked, LAST_TURN_MS]
  await state
    .wait({ headline: () => '', timeout, isGracePeriod: timeout !== undefined }, (signal) => wait(state, signal))
    .catch(() => {})
  const checks = await Promise.allSettled(state.finalChecks.map((check) => check()))
  const ofExtensions = await Promise.all(state.extensions.map((extension) => extension.lastCheck?.() ?? []))
  await Promise.allSettled(
    [...agents.values()].map(({ lifecycle }) => lifecycle.starter ?? lifecycle.launch.catchUpForVerdict()),
  )
  if (state.failure) return [state.failure.error]
  const broken = checks.flatMap((check) => (check.status === 'rejected' ? [check.reason] : []))
  const unused = withUnusedSteps.flatMap(({ name, llm }) =>
    thrownBy(() => llm.verify()).map((error) =>
      pointAtUser(addEvidence(state, name, error), state.spawnSites.get(name)),
    ),
  )
  return [...missedRejections(state), ...broken, ...unused, ...ofExtensions.flat()]
}

function addEvidence(state: TroupeState, agent: string, cause: unknown): unknown {
  const evidence = state.extensions.flatMap((extension) => extension.evidence?.(agent) ?? [])
  if (evidence.every(([, lines]) => lines.length === 0)) return cause
  return new Error(state.describe(messageOf(cause), evidence), { cause })
}

// The test has its own error. Unused steps follow from that, but a crash that it did not see may be the cause.
function explainFailed(state: TroupeState, outcome: Outcome): unknown[] {
  const hidden = state.failure && !state.failure.shown ? [state.failure.error] : []
  return [...hidden, ...missedRejections(state), ...(outcome === 'timedOut' ? explainTimeout(state) : [])]
}

function explainTimeout(state: TroupeState): Error[] {
  const stuck = [...state.pending].at(-1)
  if (!stuck) return []
  const waited = now() - stuck.started
  const sentence = `The test timed out first, ${formatDuration(waited)} into this wait.`
  // If earlier calls used up most of the test's time, this wait's own advice would mislead.
  const isLate = state.timeSpent.total > waited
  const evidence = (stuck.evidence?.() ?? []).filter(([label]) => !isLate || label !== 'Fix')
  if (isLate)
    evidence.push(state.timeSpent.evidence(), ['Fix', ['Give the test more time: test(name, { timeout }, ...)']])
  return [at(stuck.site, state.describe(`${stuck.headline()}\n${sentence}`, evidence))]
}

function missedRejections(state: TroupeState): unknown[] {
  return state.rejections
    .filter(({ error, promise }) => !promise.awaited && error !== state.failure?.error)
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
