import { at } from '../../base/call-site.ts'
import { syncLogs } from '../../core/idle.ts'
import type { TroupeInternals } from '../../core/internals.ts'
import { explainViolations, findViolations } from './guarantees.ts'
import { observe } from './observe.ts'
import type { Terms } from './terms.ts'

const STILL_IN_FORCE = 'The check had passed, but stays in force until the test next acts on the troupe.'

/** Fails the test at its end if something that arrives from now until its next action breaks a guarantee for good. */
export function keepInForce(troupe: TroupeInternals, terms: readonly Terms[], site: Error): void {
  const { actions, timeline } = troupe
  let lastSeq: number | undefined
  const unsubscribe = timeline.subscribe(({ type, seq }) => {
    if (troupe.actions !== actions) unsubscribe()
    else if (type === 'message.user' || type === 'tool.result') lastSeq = seq
  })
  troupe.checkAtEnd(async () => {
    const until = lastSeq
    if (until === undefined) return
    // The call that explains an arrival may not have been reported yet.
    await troupe.wait(
      { headline: () => 'The hosts did not report their last events' },
      (signal) => syncLogs({ troupe }, signal),
      site,
    )
    const history = await observe(troupe)
    const violations = findViolations(history, terms).filter(
      ({ isPending, proof }) => !isPending && proof.every((record) => (record?.seq ?? 0) <= until),
    )
    if (violations.length > 0)
      throw at(site, troupe.describe(`${explainViolations(violations, history)}\n\n${STILL_IN_FORCE}`, []))
  })
}
