import { stat, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { formatValue } from '../../base/format.ts'
import type { TroupeInternals } from '../../core/internals.ts'
import type { FaultOptions } from '../../core/types.ts'
import { injectIntercepted, needIntercepted } from './checks.ts'
import { interceptionOf } from './interception.ts'

/** The processes of a troupe share a machine, so they share one clock. */
export function jumpClock(troupe: TroupeInternals, ms: number, options?: FaultOptions): Promise<void> {
  const call = `troupe.jumpClock(${formatValue(ms)})`
  return injectIntercepted(troupe, { call, needs: 'clock' }, options, async () => {
    if (!Number.isSafeInteger(ms) || ms === 0)
      throw new TypeError(`${call}: expected a whole number of milliseconds, which is negative for a jump back.`)
    const names = [...troupe.agents.keys()]
    for (const name of names) needIntercepted(troupe, name, 'clock')
    for (const name of names) troupe.timeline.emit(name, { type: 'fault', kind: 'jumpClock', ms })
    const { jumps } = interceptionOf(troupe).instructions
    jumps.push({ at: await nextFileTime(troupe.sandbox.home), offset: (jumps.at(-1)?.offset ?? 0) + ms })
    await interceptionOf(troupe).publish()
  })
}

// The system stamps files by a clock that moves in steps of several milliseconds. Only at a step can the files from
// before the jump be told from those after it.
async function nextFileTime(home: string): Promise<number> {
  const file = join(home, '.troupe', '.clock')
  const stamp = async (): Promise<number> => {
    await writeFile(file, '.')
    return Math.floor((await stat(file)).mtimeMs)
  }
  const before = await stamp()
  let time = before
  while (time === before) time = await stamp()
  return time
}
