// As when the system's clock is set: dates and the times of files follow it, and timers and monotonic clocks do not.
import fs from 'node:fs'
import type { Self } from './self.ts'
import { afterFs, beforeFs, type Loose } from './wrap.ts'

export function interceptClock(self: Self): void {
  const RealDate = Date
  const realNow = Date.now
  const offsetAt = (time: number): number => self.instructions.jumps.findLast(({ at }) => at <= time)?.offset ?? 0
  const offsetNow = (): number => self.instructions.jumps.at(-1)?.offset ?? 0
  const now = (): number => realNow() + offsetNow()

  RealDate.now = now
  globalThis.Date = new Proxy(RealDate, {
    construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [now()], newTarget),
    apply: () => new RealDate(now()).toString(),
  })
  RealDate.prototype.constructor = Date

  // The system stamps files with the true time. Without this, a heartbeat in a file's time would stay old for ever.
  const shiftTimes = (stats: Loose): void => {
    for (const name of ['atime', 'mtime', 'ctime', 'birthtime']) {
      const time = stats[`${name}Ms`]
      const offset = offsetAt(Number(time))
      if (offset === 0) continue
      stats[`${name}Ms`] += typeof time === 'bigint' ? BigInt(offset) : offset
      if (typeof time === 'bigint') stats[`${name}Ns`] += BigInt(offset) * 1_000_000n
      stats[name] = new RealDate(Math.round(Number(time)) + offset)
    }
  }
  for (const name of ['stat', 'lstat', 'fstat']) afterFs(fs, name, shiftTimes)
  for (const name of ['utimes', 'lutimes', 'futimes'])
    beforeFs(fs, name, (args) => {
      const offset = offsetNow()
      if (offset === 0) return
      for (const index of [1, 2])
        args[index] =
          args[index] instanceof RealDate ? new RealDate(+args[index] - offset) : args[index] - offset / 1000
    })
}
