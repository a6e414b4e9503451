import { formatValue } from '../base/format.ts'
import { aDuration, checkOptions, type Rule } from '../base/options.ts'
import { isRecord } from '../base/values.ts'
import { type Evidence, lastEvents } from '../events/evidence.ts'
import type { EventOf, EventPattern } from '../events/types.ts'
import { eventWait } from '../events/wait-for.ts'
import type { WaitOptions } from '../scenario/define.ts'
import { unansweredAsks } from './agent/permissions.ts'
import type { Target } from './internals.ts'

export const WAIT_RULES: Record<keyof WaitOptions, Rule> = {
  timeout: aDuration,
  after: ['an event', (value) => isRecord(value) && typeof value.seq === 'number'],
}

export function waitFor<const P extends EventPattern>(
  target: Target,
  pattern: P,
  options: WaitOptions = {},
): Promise<EventOf<P>> {
  const { troupe } = target
  const agent = target.agent?.name
  const wait = eventWait(troupe.timeline, pattern, { agent, after: options.after })
  return troupe.wait(
    {
      headline: () => `${agent ?? 'The troupe'} ${wait.missing()}`,
      evidence: () => [wait.nearest(), ...evidenceOf(target)],
      call: { agent, text: `${agent ?? 'troupe'}.waitFor(${formatValue(pattern)})` },
      timeout: options.timeout,
      ends: target.agent?.gone,
    },
    async (signal) => {
      checkOptions('waitFor()', options, WAIT_RULES)
      return wait.find(signal, troupe.warnings.refuseIfStrict)
    },
  )
}

/** What the agent or the troupe did last, for a failure. */
export function evidenceOf({ troupe: { timeline }, agent }: Target): Evidence[] {
  return agent?.evidence() ?? [unansweredAsks(timeline.events), lastEvents('Last events', timeline.events, true)]
}
