// From the module and not the globals, which a test's fake timers replace.
import { setTimeout } from 'node:timers/promises'
import { now } from '../events/timeline.ts'
import { findViolations } from '../invariants/guarantees.ts'
import type { History } from '../invariants/history.ts'
import { observe } from '../invariants/observe.ts'
import { currentRosters } from '../invariants/roster.ts'
import { needNone, type Player } from './player.ts'
import type { Step, System } from './types.ts'

/** A system's description does not fit its plugin. That is no finding. */
export class Misdescribed extends Error {}

/** Resolves with the history if the roster stays wrong. A plugin announces nothing, so it has to be read again. */
export async function convergeRoster(player: Player, system: System, patience: number): Promise<History | undefined> {
  const reading = (): Step[] => [...player.running.keys()].filter((step) => step.do === 'roster')
  let deadline: number | undefined
  for (let wait = 5; ; wait = Math.min(2 * wait, 200)) {
    player.readRosters()
    await player.until(() => reading().length === 0, patience)
    needNone(reading())
    const history = await observe(player.cast.subject)
    if (!system.guarantees.includes('roster')) return undefined
    const isAnyUp = [...history.agents.values()].includes('up')
    const isWrong = findViolations(history, ['roster']).length > 0
    if (!isWrong && (!isAnyUp || currentRosters(history).length > 0)) return undefined
    deadline ??= now() + patience
    if (now() > deadline && isWrong) return history
    if (now() > deadline)
      throw new Misdescribed('`messages.roster` has recognised no result of the operation `roster`.')
    await setTimeout(wait)
  }
}
