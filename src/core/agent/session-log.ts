import { rememberLog } from '../../events/position.ts'
import type { TroupeEvent } from '../../events/types.ts'
import { needCapability } from '../capabilities.ts'
import { syncLogs } from '../idle.ts'
import { type AgentInternals, setTarget, type TroupeInternals } from '../internals.ts'
import { nameAgent } from './name-agent.ts'

/** The host's own file of a session, as events. */
export function readSessionLog(
  troupe: TroupeInternals,
  agent: AgentInternals,
  session = agent.session as string,
): Promise<TroupeEvent[]> {
  const { name, context } = agent
  const { host } = agent.options
  const spec = { headline: () => `${name} did not write out its session log`, evidence: () => agent.evidence() }
  return troupe.wait(spec, async (signal) => {
    const readLog = needCapability(host, 'sessionLog', host.readLog)
    await syncLogs({ troupe, agent }, signal)
    const isExpected = hasAnswered(troupe.timeline.of(name), session)
    const events = await Promise.resolve(readLog.call(host, context, session)).catch((error) => {
      throw nameAgent(error, `${name}.sessionLog() failed`, signal)
    })
    if (events.length === 0 && isExpected) throw missingLog(name, host.name)
    if (events.length === 0 && session !== agent.session)
      throw new Error(`${name} has no log of a session '${session}'.`)
    const log = rememberLog(events.map((event, seq) => ({ ...event, agent: name, seq })))
    setTarget({ troupe, agent }, log)
    return log
  })
}

/** Whether the session has completed a turn in which the model said or did something. Every host has a log by then. */
function hasAnswered(events: readonly TroupeEvent[], session: string): boolean {
  const own = events.filter((event) => event.session === session)
  const end = own.findLastIndex((event) => event.type === 'turn.end' && event.status === 'completed')
  return own.some(({ type }, index) => index < end && (type === 'message.assistant' || type === 'tool.call'))
}

function missingLog(agent: string, host: string): Error {
  return new Error(
    `${agent} has completed a turn, but its session log is missing or empty.\n` +
      `A variable, an argument or a setting of ${host} may have moved the log or turned it off. Remove that, or use ${agent}.events.`,
  )
}
