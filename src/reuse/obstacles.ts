// Why a process, or a whole home, is not kept. Each reason completes a sentence, and is absent if there is none.
import { existsSync, realpathSync } from 'node:fs'
import { relative, sep } from 'node:path'
import type { TroupeAgent } from '../core/agent/agent.ts'
import type { TroupeState } from '../core/state.ts'
import { findOpen } from '../events/open-work.ts'

/** What no test with such an agent gets past, so that the user has to be told. */
export function whyNeverKept({ setup: { options }, lifecycle }: TroupeAgent): string | undefined {
  const { connection } = lifecycle.launch
  if (lifecycle.starter) return undefined
  if (options.live) return 'it is a live agent'
  if (!options.host.reuse || (connection && !connection.closeSessions))
    return `${options.host.name} cannot open a new session in a running process`
  return undefined
}

/** What this test has done to the process. */
export function whyReplaced({ lifecycle, events }: TroupeAgent): string | undefined {
  const { launch, restarting } = lifecycle
  if (restarting || launch.signal.aborted || launch.endedBy || !launch.connection) return 'it has ended'
  if (launch.phase > 1 || events.some(({ type }) => type === 'fault')) return 'it has had a fault'
  if (events.some((event) => event.type === 'scenario.end' && event.status === 'failed')) return 'its scenario failed'
  return findOpen(events).length > 0 ? 'it was left busy' : undefined
}

/** `workDirs` has each folder that would be emptied, and the agent that it was meant for. */
export function whyHomeNeverKept(troupe: TroupeState, workDirs: ReadonlyMap<string, string>): string | undefined {
  if ([...troupe.agents.values()].some(({ options }) => options.spawnedBy !== undefined))
    return 'has an agent with `spawnedBy`'
  if (troupe.isIntercepted) return 'calls `troupe.intercept()`'
  for (const [dir, name] of workDirs) {
    // A link may lead to the user's own files.
    if (existsSync(dir) && realpathSync(dir) !== dir)
      return `runs ${name} in a folder behind a link, which must not be emptied`
    const [top = ''] = relative(troupe.sandbox.home, dir).split(sep)
    if (top === '' || top === 'tmp' || top.startsWith('.'))
      return `runs ${name} in a folder with the hosts' own files, which cannot be emptied`
  }
  return undefined
}

/** A helper may be frozen, or gone while a kept process still counts on it. */
export function whyHomeReplaced({ timeline, agents }: TroupeState): string | undefined {
  const fault = timeline.events.find(({ type, agent }) => type === 'fault' && !agents.has(agent))
  return fault && `${fault.agent} has had a fault`
}

/** The names of the agents with a `callTool()` that has not returned, even if the test has stopped waiting. */
export function inDirectCall({ timeline }: TroupeState): Set<string | undefined> {
  const open = new Map<string, string>()
  for (const { fact } of timeline.entries) {
    if (!('direct' in fact)) continue
    if (fact.type === 'tool.call') open.set(`${fact.agent}/${fact.callId}`, fact.agent)
    else open.delete(`${fact.agent}/${fact.callId}`)
  }
  return new Set(open.values())
}
