import type { TroupeEvent } from './types.ts'

/** The events that began something which has not ended. */
export type OpenEvent = TroupeEvent<'turn.start' | 'tool.call' | 'llm.request' | 'permission.ask' | 'question'>

/** The turns, tool calls, model requests, permission asks and questions that are still open after these events. */
export function findOpen(events: readonly TroupeEvent[]): OpenEvent[] {
  // A command or a direct call can ask for permission outside any turn, so each entry notes the turn that it is part of.
  const open = new Map<string, { event: OpenEvent; turn?: string }>()
  const running = new Map<string, number>()
  const closeAll = (ends: (entry: { event: OpenEvent; turn?: string }) => boolean): void => {
    for (const [key, entry] of open) if (ends(entry)) open.delete(key)
  }
  for (const event of events) {
    const { agent } = event
    const turn = `${agent}/turn/${event.session}`
    const add = (key: string, opening: OpenEvent): unknown =>
      open.set(key, { event: opening, turn: open.has(turn) ? turn : undefined })
    if (event.type === 'turn.start') open.set(turn, { event, turn })
    else if (event.type === 'turn.end') closeAll((entry) => entry.turn === turn)
    else if (event.type === 'tool.call') add(`${agent}/call/${event.callId}`, event)
    else if (event.type === 'tool.result') open.delete(`${agent}/call/${event.callId}`)
    else if (event.type === 'permission.ask' || event.type === 'question') add(`${agent}/ask/${event.id}`, event)
    else if (event.type === 'permission.reply' || event.type === 'question.reply')
      open.delete(`${agent}/ask/${event.id}`)
    else if (event.type === 'llm.request') open.set(`${agent}/request/${event.index}`, { event })
    else if (event.type === 'llm.response') open.delete(`${agent}/request/${event.index}`)
    else if (event.type === 'process.start') running.set(agent, (running.get(agent) ?? 0) + 1)
    else if (event.type === 'process.exit') {
      // The other launches of a pool go on.
      running.set(agent, Math.max((running.get(agent) ?? 0) - 1, 0))
      if (running.get(agent) === 0) closeAll((entry) => entry.event.agent === agent)
    }
  }
  return [...open.values()].map(({ event }) => event)
}
