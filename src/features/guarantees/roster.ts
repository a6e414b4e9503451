import { formatDuration } from '../../base/format.ts'
import type { History, MessageRecord, RosterReading } from '../../messages/types.ts'
import type { Terms } from './terms.ts'
import type { Breach } from './violation.ts'

/** The last roster that each agent has read since the last fault lists those that are up, and no others. */
export function checkRoster(history: History, { within = 0 }: Terms): Breach[] {
  const since = lastChange(history)?.t ?? 0
  return findWrongRosters(history)
    .filter(({ reading }) => reading.call.t - since >= within)
    .map(({ breach }) =>
      within ? { ...breach, claim: `${breach.claim}, over ${formatDuration(within)} after the last change` } : breach,
    )
}

/** The current readings that are wrong, however soon after a change they were taken. */
export function findWrongRosters(history: History): { reading: RosterReading; breach: Breach }[] {
  const { agents, messages, rosters, records } = history
  // An agent that has never used the plugin may not have it installed, so a roster need not list it.
  const members = new Set([
    ...messages.flatMap(({ from, arrivals }) => [from, ...arrivals.map(({ agent }) => agent)]),
    ...rosters.flatMap(({ call, names }) => [call.agent, ...names]),
  ])
  return currentRosters(history).flatMap((reading) => {
    const { result, names } = reading
    const { agent } = reading.call
    const others = names.filter((name) => name !== agent)
    const missing = [...agents.keys()].filter(
      (name) => name !== agent && members.has(name) && agents.get(name) === 'up' && !others.includes(name),
    )
    const stale = others.filter((name) => (agents.get(name) ?? 'down') === 'down')
    const doubled = new Set(others.filter((name, index) => others.indexOf(name) !== index))
    const faults = [
      ...missing.map((name) => `lacks ${name}, which is up`),
      ...stale.map((name) => `has ${name}, which is ${agents.has(name) ? 'down' : 'no agent of this troupe'}`),
      ...[...doubled].map((name) => `has ${name} more than once`),
    ]
    if (faults.length === 0) return []
    const startOrExit = (name: string) => records.findLast(({ type, agent }) => agent === name && /^process/.test(type))
    const breach = {
      claim: `${agent}'s roster ${faults.join(', and ')}`,
      keys: [],
      proof: [...[...missing, ...stale].map(startOrExit), result],
      isPending: true,
    }
    return { reading, breach }
  })
}

/** Each agent's last reading, unless a process has come, gone or had a fault since it was asked for. */
export function currentRosters(history: History): RosterReading[] {
  const changed = lastChange(history)?.seq ?? -1
  const fresh = history.rosters.filter(({ call }) => call.seq > changed)
  return [...new Map(fresh.map((reading) => [reading.call.agent, reading])).values()]
}

/** The last fault, start or exit. */
export function lastChange({ records }: History): MessageRecord | undefined {
  return records.findLast(({ type }) => type === 'fault' || type.startsWith('process.'))
}
