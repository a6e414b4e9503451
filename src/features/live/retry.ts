import { abortable } from '../../base/deadline.ts'
import type { AgentInternals } from '../../core/internals.ts'
import { WaitAborted } from '../../core/wait-aborted.ts'
import { isBackground } from '../../events/fields.ts'
import type { Timeline } from '../../events/timeline.ts'
import type { TroupeEvent } from '../../events/types.ts'

/** Tries a failed turn again, but only if nothing can have run: a tool that runs twice may do its harm twice. */
export async function withRetries<T>(
  timeline: Timeline,
  { name: agent, launch: { connection } }: AgentInternals,
  retries: number,
  attempt: () => Promise<T>,
  signal: AbortSignal,
): Promise<T> {
  const isFresh = !timeline.of(agent).some(({ type }) => type === 'turn.start' || type === 'message.user')
  for (let retry = 1; ; retry++) {
    const before = timeline.of(agent).length
    try {
      return await attempt()
    } catch (error) {
      // After a timeout the turn may still be running.
      if (retry > retries || signal.aborted || !(error instanceof WaitAborted)) throw error
      await abortable(Promise.resolve(connection?.sync?.()), signal)
      const events = timeline.of(agent).slice(before)
      const isHarmless = events.every(isBackground) || (isFresh && !events.some(mayHaveRun))
      if (!isHarmless || events.some(isFinalRefusal)) throw error
      timeline.emit(agent, { type: 'fault', kind: 'retry' })
      process.stderr.write(
        `[live] ${agent}: retry ${retry} of ${retries}, since nothing can have run. ${error.message}\n`,
      )
    }
  }
}

// A call that the model made counts even if the host logged none.
function mayHaveRun(event: TroupeEvent): boolean {
  return event.type === 'llm.response' ? event.toolCalls !== undefined : /^(tool|permission)\./.test(event.type)
}

/** Such as a wrong key or model, which would only be refused again. */
function isFinalRefusal(event: TroupeEvent): boolean {
  const status = (event.type === 'llm.response' && event.httpStatus) || 0
  return status >= 400 && status < 500 && status !== 408 && status !== 429
}
