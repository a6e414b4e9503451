import type { TroupeEvent } from '../events/types.ts'

/** Whether the session has completed a turn in which the model said or did something. Every host has a log by then. */
export function hasAnswered(events: readonly TroupeEvent[], session: string): boolean {
  const own = events.filter((event) => event.session === session)
  const end = own.findLastIndex((event) => event.type === 'turn.end' && event.status === 'completed')
  return own.some(({ type }, index) => index < end && (type === 'message.assistant' || type === 'tool.call'))
}

export function missingLog(agent: string, host: string): Error {
  return new Error(
    `${agent} has completed a turn, but its session log is missing or empty.\n` +
      `A variable, an argument or a setting of ${host} may have moved the log or turned it off. Remove that, or use ${agent}.events.`,
  )
}
