import { availableParallelism } from 'node:os'
import { startTimer } from '../base/deadline.ts'
import { type Release, takeSlot } from '../process/slots.ts'

// A boot that takes longer than this is waiting for something, and no longer competes for a core.
const LEASE_MS = 10_000

/**
 * Resolves when this boot may start. Boots are nearly all CPU time, so more of them at once only makes each slower,
 * until deadlines pass. The limit holds across Vitest's workers, and across runs.
 */
export async function queueForBoot(signal: AbortSignal): Promise<Release> {
  // A holder that keeps its slot past the lease has been suspended, as by Ctrl-Z or a debugger.
  const count = bootLimit()
  const release = await takeSlot(`boot/${count}`, count, { signal, maxWait: 1.5 * LEASE_MS })
  const cancel = startTimer(LEASE_MS, release)
  return () => {
    cancel()
    release()
  }
}

function bootLimit(): number {
  const given = process.env.TROUPE_MAX_BOOTS
  if (!given) return 2 * availableParallelism()
  if (/^[1-9]\d{0,2}$/.test(given)) return Number(given)
  throw new TypeError(`TROUPE_MAX_BOOTS must be a whole number from 1 to 999, got '${given}'.`)
}
