import type { History } from '../../messages/types.ts'
import { confirmViolations, findViolations } from '../guarantees/guarantees.ts'
import { waitForRoster } from './converge.ts'
import { type Player, throwIfStuck } from './player.ts'
import type { Step, System } from './types.ts'

/**
 * Ends every fault, answers every ask, and gives the plugin `silenceLimit` to keep its promises. Resolves with the history
 * to judge, and with whether only its roster is to be judged.
 */
export async function finishRun(
  player: Player,
  system: System,
  silenceLimit: number,
): Promise<{ history: History; isRosterOnly?: boolean }> {
  const { participants, faultState } = player
  for (const step of faultState.lasting.toReversed()) {
    await participants.undoFault(step)
    faultState.apply(faultState.cureOf(step))
  }
  const restart = async (on: string): Promise<void> => {
    await participants.injectFault({ do: 'restart', on })
    faultState.apply({ do: 'restart', on })
  }
  // The roster is checked once before the agents that are down are restarted, and once after.
  for (const isLast of faultState.down.size > 0 ? [false, true] : [true]) {
    if (isLast) await Promise.all([...faultState.down].map(restart))
    const history = await waitForRoster(player, system, silenceLimit)
    if (history) return { history, isRosterOnly: true }
  }

  const isDone = (history: History): boolean => {
    const violations = findViolations(history, system.guarantees)
    if (violations.some(({ isPending }) => !isPending)) return true
    answerNewest(player, system, history)
    return violations.length === 0 && unfinished(player).length === 0
  }
  const { history, violations } = await confirmViolations(
    system.guarantees,
    () => player.until(isDone, silenceLimit),
    () => participants.sync(),
  )
  if (violations.length > 0) return { history }
  throwIfStuck(unfinished(player))
  // A second copy of a message may still be in an inbox.
  await participants.untilIdleOrBlocked()
  return { history: await participants.observe() }
}

// One at a time, and the newest first: oldest first would hide a plugin that gives each reply to the oldest ask.
function answerNewest(player: Player, { operations }: System, { messages }: History): void {
  if (!operations.reply || [...player.running.keys()].some((step) => step.do === 'reply')) return
  // A reply among the faults may have been refused or cut off, and then the ask is right to stay open.
  const isAnswered = (key: string): boolean => {
    const text = player.answered.get(key)
    return text === `re-${key}` || messages.some((reply) => reply.key === text && reply.callState === 'acknowledged')
  }
  const ask = messages.findLast(
    ({ kind, key, callState, result, arrivals }) =>
      kind === 'ask' &&
      (callState === 'open' || (callState === 'acknowledged' && result?.delivers === undefined)) &&
      arrivals.length > 0 &&
      !isAnswered(key),
  )
  const on = ask?.arrivals[0]?.agent
  if (ask && on) player.reply(ask, { do: 'reply', on, peer: ask.from, text: `re-${ask.key}`, ask: ask.key })
}

// Whether an ask has to end is for the guarantee 'replies' to say.
function unfinished(player: Player): Step[] {
  return [...player.running.keys()].filter((step) => step.do !== 'ask')
}
