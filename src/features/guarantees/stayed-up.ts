import type { History, Message } from '../../messages/types.ts'

/**
 * Whether every agent that the message may be for was up at its call, and those agents, the helpers and the connections
 * between them have stayed up since.
 */
export function haveStayedUp({ call, from, receivers }: Message, { records }: History): boolean {
  const isHelperHit = records.some(
    (record) =>
      record.type === 'fault' &&
      record.seq > call.seq &&
      (record.pids
        ? ['kill', 'stop'].includes(record.kind)
        : record.kind === 'cut' && [from, ...receivers].includes(record.peer as string)),
  )
  return (
    !isHelperHit &&
    receivers.every((name) => {
      const last = records.findLast(({ type, agent }) => agent === name && type.startsWith('process.'))
      return !last || (last.type === 'process.start' && last.seq < call.seq)
    })
  )
}
