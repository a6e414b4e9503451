// From the module and not the globals, which a test's fake timers replace.
import { setTimeout } from 'node:timers/promises'
import { now } from '../../base/clock.ts'
import type { History } from '../../messages/types.ts'
import { findViolations } from '../guarantees/guarantees.ts'
import { currentRosters } from '../guarantees/roster.ts'
import { DescriptionError } from './description-error.ts'
import { type Player, throwIfStuck } from './player.ts'
import type { Step, System } from './types.ts'

/** Resolves with the history if the roster stays wrong. No event says that a roster has changed, so it polls. */
export async function waitForRoster(
  player: Player,
  system: System,
  silenceLimit: number,
): Promise<History | undefined> {
  const reading = (): Step[] => [...player.running.keys()].filter((step) => step.do === 'roster')
  let deadline: number | undefined
  for (let wait = 5; ; wait = Math.min(2 * wait, 200)) {
    player.readRosters()
    await player.until(() => reading().length === 0, silenceLimit)
    throwIfStuck(reading())
    const history = await player.participants.observe()
    if (!system.guarantees.includes('roster')) return undefined
    const isAnyUp = [...history.agents.values()].includes('up')
    const isWrong = findViolations(history, ['roster']).length > 0
    if (!isWrong && (!isAnyUp || currentRosters(history).length > 0)) return undefined
    deadline ??= now() + silenceLimit
    if (now() > deadline && isWrong) return history
    if (now() > deadline)
      throw new DescriptionError('`messages.roster` has recognised no result of the operation `roster`.')
    await setTimeout(wait)
  }
}
