import type { Gate } from '../../mock-llm/index.ts'
import { nearestEvent } from '../events/evidence.ts'
import { formatValue } from '../events/format.ts'
import { matches } from '../events/pattern.ts'
import { positionOf } from '../events/position.ts'
import type { EventPattern } from '../events/types.ts'
import { checkOptions, isObject } from '../hosts/options.ts'
import { abortable } from '../process/deadline.ts'
import type { WaitOptions } from '../scenario/define.ts'
import type { Stage } from './stage.ts'
import { WAIT_RULES } from './subject.ts'

export interface FaultOptions extends WaitOptions {
  /** Puts the fault off until a matching event, past or future, or until a request has arrived at a gate. */
  once?: EventPattern | Gate
}

interface Fault {
  /** As the test wrote it: `worker.kill()`. */
  call: string
  /** Whose events a pattern is about, unless it names an agent. Default: everyone's. */
  agent?: string
}

/** Brings a fault about, at once or when its options say. */
export function inject<T>(
  stage: Stage,
  fault: Fault,
  options: FaultOptions | undefined,
  act: () => Promise<T>,
): Promise<T> {
  if (options === undefined) return act()
  const site = new Error()
  const headline = (): string => `${fault.call} did not happen`
  // As an assertion, it fails a test that ends before its moment has come.
  const spec = { kind: 'assertion', headline, timeout: Number.POSITIVE_INFINITY } as const
  return stage.wait(spec, async (): Promise<T> => {
    checkOptions(fault.call, options, {
      ...WAIT_RULES,
      once: ['a pattern or a gate', (value) => isObject(value) || typeof value === 'function'],
    })
    await moment(stage, fault, options, site)
    return act()
  })
}

async function moment(stage: Stage, fault: Fault, { once, after, timeout }: FaultOptions, site: Error): Promise<void> {
  if (once === undefined) {
    if (after || timeout) stage.refuseIfStrict(`${fault.call}: 'after' and 'timeout' do nothing without 'once'.`)
    return
  }
  if (isGate(once)) {
    const headline = (): string => `${fault.call} did not happen: no request arrived at its gate`
    await stage.wait({ headline, timeout }, (signal) => abortable(once.arrived, signal), site)
    return
  }
  stage.checkPattern(once)
  const where = { agent: 'agent' in once ? undefined : fault.agent, after: positionOf(stage.timeline, after) }
  await stage.wait(
    {
      headline: () => `${fault.call} did not happen: ${where.agent ?? 'the troupe'} never logged ${formatValue(once)}`,
      evidence: () => [nearestEvent(stage.timeline.since(where.after, where.agent), once, !where.agent)],
      timeout,
    },
    (signal) => stage.timeline.find((event) => matches(event, once), { ...where, signal }),
    site,
  )
}

function isGate(once: EventPattern | Gate): once is Gate {
  return Reflect.get(once, 'type') === 'gate'
}
