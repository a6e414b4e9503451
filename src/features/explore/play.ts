import { confirmViolations } from '../guarantees/guarantees.ts'
import { waitForRoster } from './converge.ts'
import { finishRun } from './finish.ts'
import type { Judge, Verdict } from './judge.ts'
import type { Player } from './player.ts'
import type { Step } from './types.ts'

/** Plays the steps, adds those that could be played to `played`, and resolves with the first verdict that ends the run. */
export async function playSteps(
  player: Player,
  judge: Judge,
  steps: readonly Step[],
  played: Step[],
): Promise<Verdict> {
  const { participants, faultState } = player
  const { plan } = faultState
  const decide = (verdict: Verdict | undefined): Verdict | undefined => {
    participants.signal.throwIfAborted()
    const violations = judge.decide(verdict?.violations ?? [])
    return verdict && violations.length > 0 ? { ...verdict, violations } : undefined
  }
  const finish = async (): Promise<Verdict> => {
    const verdict = await finishRun(player, judge)
    return decide(verdict) ?? (verdict.violations.length > 0 ? finish() : verdict)
  }

  for (const step of steps) {
    played.push(step)
    if (!(await player.play(step))) played.pop()
    const isCalm = !step.rush && faultState.isCalm
    const verdict =
      decide(await checkArrivals(player, judge)) ??
      (isCalm && plan.isFault(step) ? decide(await waitForRoster(player, judge, false)) : undefined) ??
      (isCalm && !plan.canCollect ? decide(await waitForMailWhileUp(player, judge)) : undefined)
    if (verdict) return verdict
    // Judge a hung ask now, because a later fault could end it and hide the bug.
    const replies = judge.termsOf('replies')
    const hung = replies && !replies.whileUp && player.hasOrphanedAsk() && (await finish())
    if (hung && hung.violations.length > 0) return hung
  }
  return finish()
}

/** Checks the guarantees whose violations are final, since no later event can undo them. */
function checkArrivals({ participants }: Player, judge: Judge): Promise<Verdict> {
  return confirmViolations(
    (history) => judge.find(history, ['noDuplicates', 'order', 'noPhantoms']),
    () => participants.observe(),
    () => participants.sync(),
  )
}

// With `whileUp`, wait for each message now, because the next fault would excuse its loss.
async function waitForMailWhileUp(player: Player, judge: Judge): Promise<Verdict | undefined> {
  if (!judge.termsOf('delivery')?.whileUp) return undefined
  const history = await player.until(
    (each) => judge.find(each, ['delivery']).length === 0,
    () => judge.limitOf('delivery'),
  )
  return { history, violations: judge.find(history, ['delivery']) }
}
