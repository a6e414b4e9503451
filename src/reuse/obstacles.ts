// The reasons for not keeping a process, or a whole home. Each function returns the end of a sentence, or nothing.
import { existsSync, realpathSync } from 'node:fs'
import { relative, sep } from 'node:path'
import type { AgentInternals, TroupeInternals } from '../core/internals.ts'
import { findOpen } from '../events/open-work.ts'

/** A reason that holds in every test with this agent, so the user gets a warning. */
export function whyNeverKept({ options, launch: { connection } }: AgentInternals): string | undefined {
  if (options.live) return 'it is a live agent'
  if (!options.host.reuse || (connection && !connection.closeSessions))
    return `${options.host.name} cannot open a new session in a running process`
  return undefined
}

/** A reason that comes from what this test has done to the process. */
export function whyReplaced(
  { timeline }: TroupeInternals,
  { name, launch, restarting }: AgentInternals,
): string | undefined {
  const events = timeline.of(name)
  if (restarting || launch.signal.aborted || launch.endedBy || !launch.connection) return 'it has ended'
  if (events.some(({ type }) => type === 'fault')) return 'it has had a fault'
  if (events.some((event) => event.type === 'scenario.end' && event.status === 'failed')) return 'its scenario failed'
  // A `callTool()` may still be running although the test has stopped waiting for it.
  const direct = (type: string): number =>
    timeline.entries.filter(({ fact }) => fact.agent === name && fact.type === type && 'direct' in fact).length
  return findOpen(events).length > 0 || direct('tool.call') > direct('tool.result') ? 'it was left busy' : undefined
}

/** Workers and interception need our code or variables in every process from its start. */
export function whyAllStartAfresh(
  troupe: TroupeInternals,
  agents: Iterable<Pick<AgentInternals, 'options'>>,
): string | undefined {
  if ([...agents].some(({ options }) => options.spawnedBy !== undefined)) return 'has an agent with `spawnedBy`'
  return troupe.isIntercepted ? 'calls `troupe.intercept()`' : undefined
}

/** Keeping a home means emptying its working directories. `workDirs` maps each to the agent that used it. */
export function whyCannotEmpty(home: string, workDirs: ReadonlyMap<string, string>): string | undefined {
  for (const [dir, name] of workDirs) {
    // A link may lead to the user's own files.
    if (existsSync(dir) && realpathSync(dir) !== dir)
      return `runs ${name} in a folder behind a link, which must not be emptied`
    const [top = ''] = relative(home, dir).split(sep)
    if (top === '' || top === 'tmp' || top.startsWith('.'))
      return `runs ${name} in a folder with the hosts' own files, which cannot be emptied`
  }
  return undefined
}

/** After a fault, a helper may be frozen, or gone while a kept process still depends on it. */
export function whyHomeReplaced({ timeline, agents }: TroupeInternals): string | undefined {
  const fault = timeline.events.find(({ type, agent }) => type === 'fault' && !agents.has(agent))
  return fault && `${fault.agent} has had a fault`
}
