import type { LlmOutcome, LlmRequest } from '../../mock-llm/index.ts'
import type { EventInit } from './types.ts'

export interface UserMessage {
  text: string
  source: string
}

export interface TrafficRules {
  /** The host sends a request again after a server error or a lost connection, so those do not end its turn. */
  retries?: boolean
  /** The message that a request brings, if any. It is not called for a retry. Default: the request's `text`, as a prompt. */
  userMessage?(request: LlmRequest): UserMessage | undefined
}

/** Works out the events of one session from its model requests and their responses. */
export class SessionTraffic {
  isInTurn = false
  readonly #rules: TrafficRules
  readonly #results = new Set<string>()
  /** The latest request, until it has had a reply. An equal request in that time is a retry. */
  #unanswered?: { text: string; messages: number }
  /** The end of the turn, unless the request that failed is sent again. */
  #failure?: EventInit

  constructor(rules: TrafficRules) {
    this.#rules = rules
  }

  onRequest(request: LlmRequest): EventInit[] {
    const asked = { text: request.text, messages: request.messages.length }
    const isRetry = this.#unanswered?.text === asked.text && this.#unanswered.messages === asked.messages
    this.#unanswered = asked
    this.#failure = undefined
    if (isRetry) return []
    const events: EventInit[] = this.isInTurn ? [] : [{ type: 'turn.start' }]
    this.isInTurn = true
    for (const { callId, name, text, isError = false } of request.toolResults) {
      if (!this.#results.has(callId)) events.push({ type: 'tool.result', name, text, isError, callId })
      this.#results.add(callId)
    }
    const message = (this.#rules.userMessage ?? promptOf)(request)
    return message ? [...events, { type: 'message.user', ...message }] : events
  }

  onResponse({ status, httpStatus, text, toolCalls = [], step }: LlmOutcome): EventInit[] {
    if (status === 'replied') {
      this.#unanswered = undefined
      const said: EventInit[] = text?.trim() ? [{ type: 'message.assistant', text }] : []
      const calls = toolCalls.map(({ id, name, args }): EventInit => ({ type: 'tool.call', name, args, callId: id }))
      return [...said, ...(calls.length > 0 ? calls : this.#end({ type: 'turn.end', status: 'completed' }))]
    }
    if (status === 'aborted' || status === 'closed') return this.#end({ type: 'turn.end', status: 'interrupted' })
    this.#failure = { type: 'turn.end', status: 'failed', error: describeFailure({ status, httpStatus, step }) }
    return this.#rules.retries && isRetried({ status, httpStatus }) ? [] : this.#end(this.#failure)
  }

  /** The process has exited. A turn that is still open ends with `end`, or else as its last request did. */
  onExit(end?: EventInit): EventInit[] {
    return this.#end(end ?? this.#failure ?? { type: 'turn.end', status: 'interrupted' })
  }

  #end(event: EventInit): EventInit[] {
    const events = this.isInTurn ? [event] : []
    this.isInTurn = false
    this.#unanswered = undefined
    this.#failure = undefined
    return events
  }
}

function promptOf({ text }: LlmRequest): UserMessage | undefined {
  return text ? { source: 'user', text } : undefined
}

/** Whether an SDK's client sends the request again after this failure. */
function isRetried({ status, httpStatus }: Pick<LlmOutcome, 'status' | 'httpStatus'>): boolean {
  return status === 'disconnected' || /^(408|409|429|5\d\d)$/.test(String(httpStatus))
}

/** The `error` of a turn that ended with this response. */
export function describeFailure({ status, httpStatus, step }: LlmOutcome): string {
  return `${status === 'disconnected' ? 'A lost connection' : `HTTP ${httpStatus}`}, from ${step ?? 'no step'}`
}
