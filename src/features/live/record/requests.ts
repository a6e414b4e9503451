import type { LlmMessage, LlmOutcome, LlmRequest } from '../../../../mock-llm/index.ts'
import type { TroupeEvent } from '../../../events/types.ts'
import type { TraceRecord } from '../../trace/format.ts'

/** One request with its reply. */
export interface RecordedRequest {
  index: number
  session?: string
  side?: string
  text: string
  messages(): readonly LlmMessage[]
  /** The names of the tools that the request offered. */
  tools(): string[]
  /** Absent if the run ended first. */
  outcome?: LlmOutcome
}

type Entry = TroupeEvent | TraceRecord

/** An agent's requests that a replay will make too: not the titles, nor the failures that were tried again. */
export function requestsToReplay<E extends Entry>(
  entries: readonly E[],
  agent: string,
  read: (request: Extract<E, { type: 'llm.request' }>) => Pick<LlmRequest, 'messages' | 'tools'>,
): RecordedRequest[] {
  const requests = new Map<number, RecordedRequest>()
  let hasFailed = false
  let turns = 0
  for (const entry of entries as readonly Entry[]) {
    if (entry.agent !== agent) continue
    if (entry.type === 'llm.request' && entry.side !== 'title') {
      const { index, session, side, text } = entry
      const messages = () => read(entry as never).messages
      const tools = () => read(entry as never).tools.map(({ name }) => name)
      requests.set(index, { index, session, side, text, messages, tools })
    } else if (entry.type === 'llm.response') {
      const recorded = requests.get(entry.index)
      if (recorded) recorded.outcome = entry
    } else if (entry.type === 'turn.end') {
      hasFailed = entry.status === 'failed'
      turns++
    } else if (entry.type === 'fault' && entry.kind === 'retry' && hasFailed && turns === 1) {
      // Only a session's first turn is retried after it has made requests.
      requests.clear()
      turns = 0
    }
  }
  const all = [...requests.values()]
  return all.filter((recorded, at) => {
    const status = recorded.outcome?.status
    if (status === 'unscripted' || status === 'rejected' || status === 'failed') return false
    if (!isBroken(recorded)) return true
    const next = all.find(({ session }, later) => later > at && session === recorded.session)
    return !next || next.side !== recorded.side || next.messages().length !== recorded.messages().length
  })
}

export function isBroken({ outcome }: RecordedRequest): boolean {
  return outcome?.status === 'error' || outcome?.status === 'disconnected'
}
