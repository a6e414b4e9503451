import type { Gate } from '../../mock-llm/index.ts'
import { abortable } from '../base/deadline.ts'
import { checkOptions, type Rule } from '../base/options.ts'
import { isRecord } from '../base/values.ts'
import type { EventPattern } from '../events/types.ts'
import { eventWait } from '../events/wait-for.ts'
import type { TroupeInternals } from './internals.ts'
import type { FaultOptions } from './types.ts'
import { WAIT_RULES } from './wait-for.ts'

interface Fault {
  /** As the test wrote it: `worker.kill()`. */
  call: string
  /** Whose events a pattern is about, unless it names an agent. Default: everyone's. */
  agent?: string
  /** For the options that this fault has besides those of all faults. */
  rules?: Record<string, Rule>
}

/** Brings a fault about, at once or when its options say. */
export function inject<T>(
  troupe: TroupeInternals,
  fault: Fault,
  options: FaultOptions | undefined,
  bringAbout: () => Promise<T>,
): Promise<T> {
  const { extensions } = troupe
  const act = (): Promise<T> => {
    troupe.actions++
    // Without such a hook, the fault happens before this function returns.
    if (!extensions.some((each) => each.beforeFault)) return bringAbout()
    return Promise.all(extensions.map((each) => each.beforeFault?.())).then(bringAbout)
  }
  if (options === undefined) return act()
  const site = new Error()
  const headline = (): string => `${fault.call} did not happen`
  // As an assertion, it fails a test that ends before its moment has come.
  const spec = { kind: 'assertion', headline, timeout: Number.POSITIVE_INFINITY } as const
  return troupe.wait(spec, async (): Promise<T> => {
    checkOptions(fault.call, options, {
      ...WAIT_RULES,
      ...fault.rules,
      once: ['a pattern or a gate', (value) => isRecord(value) || typeof value === 'function'],
    })
    await waitForMoment(troupe, fault, options, site)
    return act()
  })
}

async function waitForMoment(
  troupe: TroupeInternals,
  fault: Fault,
  { once, after, timeout }: FaultOptions,
  site: Error,
): Promise<void> {
  if (once === undefined) {
    if (after || timeout)
      troupe.warnings.refuseIfStrict(`${fault.call}: 'after' and 'timeout' do nothing without 'once'.`)
    return
  }
  if (isGate(once)) {
    const headline = (): string => `${fault.call} did not happen: no request arrived at its gate`
    await troupe.wait({ headline, timeout }, (signal) => abortable(once.arrived, signal), site)
    return
  }
  const agent = 'agent' in once ? undefined : fault.agent
  const wait = eventWait(troupe.timeline, once, { agent, after })
  const headline = (): string => `${fault.call} did not happen: ${agent ?? 'the troupe'} ${wait.missing()}`
  const spec = { headline, evidence: () => [wait.nearest()], timeout }
  await troupe.wait(spec, (signal) => wait.find(signal, troupe.warnings.refuseIfStrict), site)
}

function isGate(once: EventPattern | Gate): once is Gate {
  return Reflect.get(once, 'type') === 'gate'
}
