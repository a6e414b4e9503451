import { now } from '../base/clock.ts'
import { formatValue } from '../base/format.ts'
import { injectIntercepted, needIntercepted } from './intercepted.ts'
import type { TroupeInternals } from './internals.ts'
import type { FaultOptions } from './types.ts'

/** The processes of a troupe share a machine, so they share one clock. */
export function jumpClock(troupe: TroupeInternals, ms: number, options?: FaultOptions): Promise<void> {
  const call = `troupe.jumpClock(${formatValue(ms)})`
  return injectIntercepted(troupe, { call, needs: 'clock' }, options, async () => {
    if (!Number.isSafeInteger(ms) || ms === 0)
      throw new TypeError(`${call}: expected a whole number of milliseconds, which is negative for a jump back.`)
    const names = [...troupe.agents.keys()]
    for (const name of names) needIntercepted(troupe, name, 'clock')
    for (const name of names) troupe.timeline.emit(name, { type: 'fault', kind: 'jumpClock', ms })
    const { jumps } = troupe.interception.instructions
    jumps.push({ at: now(), offset: (jumps.at(-1)?.offset ?? 0) + ms })
    await troupe.interception.publish()
  })
}
