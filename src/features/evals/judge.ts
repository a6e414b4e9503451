import type { LlmRequest } from '../../../mock-llm/index.ts'
import { findBreaches } from './contract.ts'
import { findToolFlaws, reportFlaws } from './contract-flaws.ts'
import { findMalformedEvents } from './extract.ts'
import type { Eval, EvalEvent, TurnEnd } from './types.ts'

export interface FinishedRun {
  events: readonly EvalEvent[]
  /** All that the agent under evaluation sent to its model, in any session. */
  requests: readonly LlmRequest[]
  /** What the host puts before the name of each of the eval's tools. */
  toolPrefix: string
  /** Absent for a self-report. */
  end?: TurnEnd<unknown>
}

/** Each reason why a run that came to its end has failed. It throws if the contract itself is at fault. */
export function judgeRun(definition: Eval, { events, requests, toolPrefix, end }: FinishedRun): string[] {
  const { agent = 'agent', tools = {}, contract } = definition
  const offered = requests
    .flatMap((request) => request.tools)
    .map((tool) => ({ ...tool, name: withoutPrefix(tool.name, toolPrefix) }))
  const attempts = requests
    .flatMap(({ outcome }) => outcome?.toolCalls ?? [])
    .map(({ name, args }) => ({ type: 'tool.call', agent, name: withoutPrefix(name, toolPrefix), args }))
  // A model that was never offered a forbidden tool has not shown that it would leave it alone.
  const absent = end ? Object.keys(tools).filter((name) => !offered.some((tool) => tool.name === name)) : []
  const failures = [
    ...(absent.length > 0 ? [`The host never offered the model these tools of the eval: ${absent.join(', ')}.`] : []),
    ...findBreaches(contract, events, end, attempts),
    ...(end ? [] : findMalformedEvents(contract, events)),
  ]
  if (failures.length === 0) reportFlaws(definition, findToolFlaws(definition, offered))
  return failures
}

export function withoutPrefix(name: string, prefix: string): string {
  return name.startsWith(prefix) ? name.slice(prefix.length) : name
}
