// Every request repeats the conversation so far. Stored whole, a trace would grow with the square of its length.
import type { LlmMessage, LlmRequest } from '../../../mock-llm/index.ts'
import type { RecordOf, StoredRequest, TraceRecord } from './format.ts'

/** Stores each of one agent's requests against the last one of the same session. */
export function createRequestStore(): (request: LlmRequest) => StoredRequest {
  const last = new Map<string, LlmRequest>()
  return (request) => {
    const { format, path, model, stream, params, headers, system, tools, messages } = request
    const thread = `${request.session}/${request.side}`
    const base = last.get(thread)
    last.set(thread, request)
    // The mock shares what requests repeat, so the same message is the same object.
    const before = base?.messages ?? []
    let keep = 0
    while (keep < messages.length && messages[keep] === before[keep]) keep++
    return {
      ...{ format, path, model, stream, params, headers, base: base?.index, keep, added: messages.slice(keep) },
      ...(system !== base?.system && { system }),
      ...(tools !== base?.tools && { tools }),
    }
  }
}

export interface SeenByModel {
  system: string
  tools: LlmRequest['tools']
  messages: LlmMessage[]
  /** The messages from this position on are new since the session's last request. */
  newFrom: number
  /** The messages of the session's last request that this one left out or changed. */
  dropped: LlmMessage[]
}

/** Gives a function that puts a request of these records together again. */
export function requestReader(records: readonly TraceRecord[]): (record: RecordOf<'llm.request'>) => SeenByModel {
  const stored = new Map<string, StoredRequest>()
  for (const record of records)
    if (record.type === 'llm.request') stored.set(`${record.agent}/${record.index}`, record.request)
  return ({ agent, request }) => {
    const chain = new Set([request])
    for (const { base } of chain) {
      const earlier = stored.get(`${agent}/${base}`)
      if (earlier) chain.add(earlier)
    }
    const seen: SeenByModel = { system: '', tools: [], messages: [], newFrom: request.keep, dropped: [] }
    for (const { system, tools, keep, added } of [...chain].reverse()) {
      seen.system = system ?? seen.system
      seen.tools = tools ?? seen.tools
      seen.dropped = seen.messages.splice(keep)
      for (const message of added) seen.messages.push(message)
    }
    return seen
  }
}
