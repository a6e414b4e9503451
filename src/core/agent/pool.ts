import type { Gate } from '../../../mock-llm/index.ts'
import { matches } from '../../events/pattern.ts'
import { positionOf } from '../../events/position.ts'
import type { Timeline } from '../../events/timeline.ts'
import type { FaultOptions } from '../types.ts'
import type { Launch } from './launch.ts'

/** The launches of a pool that a fault is for: the one that reached its gate or logged its event, or else all of them. */
export async function findTargets(
  timeline: Timeline,
  agent: string,
  running: readonly Launch[],
  { once, after }: FaultOptions = {},
): Promise<readonly Launch[]> {
  if (once === undefined) return running
  const request = Reflect.get(once, 'type') === 'gate' ? await (once as Gate).arrived : undefined
  const cause = request
    ? timeline.of(agent).find((event) => event.type === 'llm.request' && event.request === request)
    : timeline.since(positionOf(timeline, after), agent).find((event) => matches(event, once))
  const target = cause && running.find((launch) => launch.owns(cause))
  return target ? [target] : running
}
