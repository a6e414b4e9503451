// The sessions that an extension runs beside the main one, inside pi or in a child process. pi reports none of them.
import type { LaunchContext } from '../../core/host.ts'
import { SessionEvents } from '../../events/session-events.ts'
import { createConditions } from '../kit/conditions.ts'
import { findChildLog, readChildLog } from './log.ts'

export interface Children {
  /** Resolves when no child waits for its model. */
  idle(): Promise<void>
  sync(): Promise<void>
}

/** Emits the events of each session that turns up at the agent's mock, unless `isMain`. `dir` has pi's logs. */
export function followChildren(context: LaunchContext, dir: string, isMain: (session: string) => boolean): Children {
  const { until, check } = createConditions()
  const open = new Set<number>()
  const events = new SessionEvents({
    started: Date.now(),
    emit: context.emit,
    logOf(session) {
      const file = findChildLog(dir, session)
      return file === undefined ? undefined : () => readChildLog(file, session)
    },
  })
  context.defer(() => events.finish())
  context.subscribe((event) => {
    if (event.type === 'llm.request' && event.session !== undefined && !isMain(event.session)) open.add(event.index)
    else if (event.type !== 'llm.response' || !open.delete(event.index)) return
    events.onTraffic(event)
    check()
  })
  return { idle: () => until(() => open.size === 0), sync: () => events.sync() }
}
