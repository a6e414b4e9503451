// From the module and not the globals, which a test's fake timers replace.
import { setTimeout } from 'node:timers/promises'
import { now } from '../../base/clock.ts'
import type { History, Message } from '../../messages/types.ts'
import { confirmViolations, preferFinal, type Violation } from '../guarantees/guarantees.ts'
import { FIRST_PAUSE_MS, waitForRoster } from './converge.ts'
import type { Judge, Verdict } from './judge.ts'
import { type Player, throwIfStuck } from './player.ts'
import type { Step } from './types.ts'
import { isDeadWorker } from './workers.ts'

/** Ends every fault, answers every ask, collects all mail, and waits for the guarantees to hold. */
export async function finishRun(player: Player, judge: Judge): Promise<Verdict> {
  const { participants, faultState } = player
  for (const step of faultState.lasting.toReversed()) {
    await participants.undoFault(step)
    faultState.apply(faultState.cureOf(step))
  }
  const restart = async (on: string): Promise<void> => {
    await participants.injectFault({ do: 'restart', on })
    faultState.apply({ do: 'restart', on })
  }
  const { agents, startWorker } = faultState.plan.system
  const restartAll = async (): Promise<void> => {
    await Promise.all([...faultState.down].filter((name) => !agents[name]?.spawnedBy).map(restart))
    // A worker may also have ended with its parent, and needs that parent to be started again.
    for (const agent of startWorker ? Object.values(participants.agents) : [])
      if (faultState.down.has(agent.name) || isDeadWorker(agent)) await restart(agent.name)
  }
  // The roster is checked once before the agents that are down are restarted, and once after.
  for (const isLast of faultState.down.size > 0 ? [false, true] : [true]) {
    if (isLast) await restartAll()
    const verdict = await waitForRoster(player, judge, true)
    if (verdict) return verdict
  }

  const verdict = await waitForMessages(player, judge)
  if (verdict.violations.length > 0) return verdict
  throwIfStuck(unfinished(player))
  // A second copy of a message may still be in an inbox.
  await participants.untilIdleOrBlocked()
  const { history, violations } = await confirmViolations(
    (each) => judge.find(each).filter(({ isPending }) => !isPending),
    () => participants.observe(),
    () => participants.sync(),
  )
  return { history, violations }
}

async function waitForMessages(player: Player, judge: Judge): Promise<Verdict> {
  const { participants, faultState } = player
  const isDone = (history: History): boolean => {
    const violations = judge.find(history)
    if (violations.some(({ isPending }) => !isPending)) return true
    answerNewest(player, history)
    return violations.length === 0 && unfinished(player).length === 0
  }
  const limitAt = (history: History): number => {
    const awaited = judge.find(history).map(({ guarantee }) => guarantee)
    return Math.min(...(awaited.length > 0 ? awaited : ['error' as const]).map((name) => judge.limitOf(name)))
  }
  const wait = faultState.plan.canCollect
    ? () => collectUntil(player, judge, isDone, limitAt)
    : () => player.until(isDone, limitAt)
  for (;;) {
    const { history, violations } = await confirmViolations(
      (each) => judge.find(each),
      wait,
      () => participants.sync(),
    )
    // If the agents never fall silent, the wait can end just after a send. Do not count that message as lost yet.
    const isOverdue = ({ guarantee, proof, isPending }: Violation): boolean => {
      const age = participants.elapsed - Math.max(...proof.map((record) => record?.t ?? 0))
      const limit = judge.limitOf(guarantee)
      return !isPending || (limit === limitAt(history) && age > limit / 2)
    }
    const due = preferFinal(violations).filter(isOverdue)
    // If a reply operation hangs, report that, and not the asks that are still waiting to be answered.
    if (due.every(({ guarantee, isPending }) => guarantee === 'replies' && isPending))
      throwIfStuck(due.length > 0 ? unfinished(player).filter((step) => step.do === 'reply') : [])
    if (due.length > 0 || violations.length === 0) return { history, violations: due }
  }
}

/** Has every agent collect its mail until a round brings nothing new, and then for as long as something is owed. */
async function collectUntil(
  player: Player,
  judge: Judge,
  isDone: (history: History) => boolean,
  limitAt: (history: History) => number,
): Promise<History> {
  const countProgress = ({ messages }: History): number =>
    messages.length + messages.filter(({ arrivals }) => arrivals.length > 0).length
  let history = await player.untilReturned('collect', judge.limitOf('error'))
  for (let lastProgress = now(), pause = FIRST_PAUSE_MS; ; pause *= 2) {
    const before = countProgress(history)
    const isLate = now() - lastProgress >= limitAt(history)
    for (const on of player.faultState.plan.agents) player.collect({ do: 'collect', on })
    history = await player.untilReturned('collect', judge.limitOf('error'))
    const isOver = isDone(history)
    if (countProgress(history) > before) [lastProgress, pause] = [now(), FIRST_PAUSE_MS / 2]
    else if (isOver || isLate) return history
    else await setTimeout(Math.max(1, Math.min(pause, lastProgress + limitAt(history) - now() + 1)))
  }
}

// One at a time, and the newest first: oldest first would hide a plugin that gives each reply to the oldest ask.
function answerNewest(player: Player, { messages }: History): void {
  if (!player.faultState.plan.canReply || [...player.running.keys()].some((step) => step.do === 'reply')) return
  const lastReplyTo = (key: string): Message | undefined =>
    messages.find((each) => each.key === player.answered.get(key))
  // A reply that names no ask may have ended another one.
  const wasTaken = (key: string): boolean => {
    const reply = lastReplyTo(key)
    return reply?.ask?.reply !== undefined && reply.ask.reply === reply && reply.ask.key !== key
  }
  // A reply that was played during a fault may have been refused or cut off. Its ask then needs another reply.
  const isAnswered = (key: string): boolean =>
    !wasTaken(key) &&
    (player.answered.get(key)?.endsWith(`re-${key}`) || lastReplyTo(key)?.callState === 'acknowledged')
  const ask = messages.findLast(
    ({ kind, key, callState, result, arrivals, reply }) =>
      kind === 'ask' &&
      (callState === 'open' || (callState === 'acknowledged' && result?.delivers === undefined)) &&
      arrivals.length > 0 &&
      !reply &&
      !isAnswered(key),
  )
  const on = ask?.arrivals[0]?.agent
  if (!ask || !on) return
  const last = player.answered.get(ask.key)
  const text = `re-${last?.endsWith(`re-${ask.key}`) ? last : ask.key}`
  player.reply(ask, { do: 'reply', on, peer: ask.from, text, ask: ask.key })
}

// Whether an ask has to end is for the guarantee 'replies' to say.
function unfinished(player: Player): Step[] {
  return [...player.running.keys()].filter((step) => step.do !== 'ask')
}
