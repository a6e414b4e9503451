import type { LlmOutcome, LlmRequest } from '../../mock-llm/index.ts'
import type { EventInit } from './types.ts'

/** Works out the events of one session from its model requests and their responses. */
export class SessionTraffic {
  readonly #retries: boolean
  readonly #results = new Set<string>()
  #inTurn = false
  /** The end of the turn, unless the request that failed is sent again. */
  #failure?: EventInit

  /** With `retries`, a server error or a lost connection does not end the turn. */
  constructor(retries = false) {
    this.#retries = retries
  }

  onRequest({ text, toolResults }: LlmRequest): EventInit[] {
    const isRetry = this.#failure !== undefined
    this.#failure = undefined
    if (isRetry) return []
    const events: EventInit[] = this.#inTurn ? [] : [{ type: 'turn.start' }]
    this.#inTurn = true
    for (const { callId, name, text, isError = false } of toolResults) {
      if (!this.#results.has(callId)) events.push({ type: 'tool.result', name, text, isError, callId })
      this.#results.add(callId)
    }
    return text ? [...events, { type: 'message.user', source: 'user', text }] : events
  }

  onResponse({ status, httpStatus, text, toolCalls = [], step }: LlmOutcome): EventInit[] {
    if (status === 'replied') {
      const said: EventInit[] = text?.trim() ? [{ type: 'message.assistant', text }] : []
      const calls = toolCalls.map(({ id, name, args }): EventInit => ({ type: 'tool.call', name, args, callId: id }))
      return [...said, ...(calls.length > 0 ? calls : this.#end({ type: 'turn.end', status: 'completed' }))]
    }
    if (status === 'aborted' || status === 'closed') return this.#end({ type: 'turn.end', status: 'interrupted' })
    this.#failure = { type: 'turn.end', status: 'failed', error: describeFailure({ status, httpStatus, step }) }
    return this.#retries && isRetried({ status, httpStatus }) ? [] : this.#end(this.#failure)
  }

  /** The process has ended, and so has a turn that was still running. */
  onExit(): EventInit[] {
    return this.#end(this.#failure ?? { type: 'turn.end', status: 'interrupted' })
  }

  #end(event: EventInit): EventInit[] {
    const events = this.#inTurn ? [event] : []
    this.#inTurn = false
    this.#failure = undefined
    return events
  }
}

/** Whether an SDK's client sends the request again after this failure. */
export function isRetried({ status, httpStatus }: Pick<LlmOutcome, 'status' | 'httpStatus'>): boolean {
  return status === 'disconnected' || /^(408|409|429|5\d\d)$/.test(String(httpStatus))
}

/** The `error` of a turn that ended with this response. */
export function describeFailure({ status, httpStatus, step }: LlmOutcome): string {
  return `${status === 'disconnected' ? 'A lost connection' : `HTTP ${httpStatus}`}, from ${step ?? 'no step'}`
}
