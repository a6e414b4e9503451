// From the module and not the globals, which a test's fake timers replace.
import { setTimeout } from 'node:timers/promises'
import { now } from '../../base/clock.ts'
import type { History } from '../../messages/types.ts'
import type { Violation } from '../guarantees/guarantees.ts'
import { currentRosters, findWrongRosters, lastChange } from '../guarantees/roster.ts'
import { NoRosterError } from './description-error.ts'
import type { Judge, Verdict } from './judge.ts'
import type { Player } from './player.ts'

/** The pause before a second poll. Each further one is twice as long, which keeps a trace to about ten polls. */
export const FIRST_PAUSE_MS = 20

/** Resolves with a verdict if the roster stays wrong. No event says that a roster has changed, so it polls. */
export async function waitForRoster(player: Player, judge: Judge, isEnd: boolean): Promise<Verdict | undefined> {
  const { plan } = player.faultState
  const terms = judge.termsOf('roster')
  // If `within` is longer than the timeout, check only at the end. Waiting that long after every fault is too slow.
  const isDeferred = !isEnd && plan.terms.some(({ within = 0 }) => within > plan.timeout)
  let history = await player.untilReturned('roster', judge.limitOf('error'))
  let deadline: number | undefined
  for (let pause = FIRST_PAUSE_MS; ; pause *= 2) {
    const isLate = deadline !== undefined && now() >= deadline
    player.readRosters(lackingRightRoster(history, plan.agents))
    history = await player.untilReturned('roster', judge.limitOf('error'))
    if (history.rosters.length > 0) plan.hasReadRoster = true
    if (!terms || isDeferred) return undefined
    const isWrong = judge.find(history, [{ name: 'roster' }]).length > 0
    const isRead = currentRosters(history).length > 0 || ![...history.agents.values()].includes('up')
    if (isRead && !isWrong) return undefined
    const violations = terms.within || isLate ? judge.find(history, [terms]) : []
    if (violations.length > 0) return { history, violations }
    // Blame the plugin for a missing roster if the description has recognised one before, in any run.
    const hasWorked = plan.hasReadRoster
    if (isLate && !isRead && hasWorked) {
      const silence = noRoster(history)
      return judge.excuses(silence) ? undefined : { history, violations: [silence] }
    }
    if (isLate && !isRead)
      throw new NoRosterError('`messages.roster` has recognised no result of the operation `roster`.')
    deadline ??= now() + (hasWorked ? judge.limitOf('roster') : plan.timeout)
    const sinceChange = player.participants.elapsed - (lastChange(history)?.t ?? 0)
    const left = terms.within && isRead ? terms.within - sinceChange : deadline - now()
    await setTimeout(Math.max(1, Math.min(pause, left + 1)))
  }
}

function noRoster(history: History): Violation {
  return {
    guarantee: 'roster',
    claim: 'the operation `roster` has given no agent a roster since the last fault',
    keys: [],
    proof: [lastChange(history), history.records.findLast(({ type }) => type === 'tool.result')],
    isPending: true,
  }
}

function lackingRightRoster(history: History, agents: readonly string[]): string[] {
  const wrong = findWrongRosters(history).map(({ reading }) => reading)
  const right = currentRosters(history).filter((reading) => !wrong.includes(reading))
  return agents.filter((name) => !right.some(({ call }) => call.agent === name))
}
