import type { LlmOutcome, LlmRequest } from '../../mock-llm/index.ts'
import type { EventInit } from './types.ts'

export interface UserMessage {
  text: string
  source: string
}

export interface TrafficRules {
  /** The host sends a request again after a server error or a lost connection, so those do not end its turn. */
  retries?: boolean
  /** Any other failure does not end the turn either, until `giveUp()` or a request that is no retry. */
  holdsFailures?: boolean
  /** Whether a final reply leaves the turn open, until `giveUp()` or a message that is no continuation. */
  mayGoOn?(): boolean
  isContinuation?(text: string): boolean
  /** A turn whose last reply calls only these tools is complete, if no request follows. */
  finalTools?: readonly string[]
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
  /** The end of the turn, unless another request comes. */
  #lastEnd?: EventInit
  /** The turn ends with `#lastEnd` unless the host goes on. */
  #isEndHeld = false

  constructor(rules: TrafficRules) {
    this.#rules = rules
  }

  /** The model has had its last word, and the host may yet go on. */
  get hasFinalReply(): boolean {
    return this.#isEndHeld && this.#lastEnd?.type === 'turn.end' && this.#lastEnd.status === 'completed'
  }

  /** The host has a new message for its model. After a final reply, that ends the turn or continues it. */
  onMessage(text: string): EventInit[] {
    return this.hasFinalReply && !this.#rules.isContinuation?.(text) ? this.giveUp() : []
  }

  onRequest(request: LlmRequest): EventInit[] {
    const asked = { text: request.text, messages: request.messages.length }
    const isRetry = this.#unanswered?.text === asked.text && this.#unanswered.messages === asked.messages
    const events = isRetry ? [] : this.hasFinalReply ? this.onMessage(request.text) : this.giveUp()
    this.#unanswered = asked
    this.#lastEnd = undefined
    this.#isEndHeld = false
    if (isRetry) return []
    if (!this.isInTurn) events.push({ type: 'turn.start' })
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
      if (toolCalls.every(({ name }) => this.#rules.finalTools?.includes(name)))
        this.#lastEnd = { type: 'turn.end', status: 'completed' }
      if (calls.length > 0) return [...said, ...calls]
      this.#isEndHeld = true
      return this.#rules.mayGoOn?.() ? said : [...said, ...this.giveUp()]
    }
    if (status === 'aborted' || status === 'closed') return this.#end({ type: 'turn.end', status: 'interrupted' })
    this.#lastEnd = { type: 'turn.end', status: 'failed', error: describeFailure({ status, httpStatus, step }) }
    if (this.#rules.retries && isRetried({ status, httpStatus })) return []
    this.#isEndHeld = true
    return this.#rules.holdsFailures ? [] : this.giveUp()
  }

  /** Ends the turn if its end is being held. */
  giveUp(): EventInit[] {
    return this.#isEndHeld ? this.onExit() : []
  }

  /** The process has exited, or has said that the turn is over. A turn that is still open ends with `end`, or else as its last request did. */
  onExit(end?: EventInit): EventInit[] {
    return this.#end(end ?? this.#lastEnd ?? { type: 'turn.end', status: 'interrupted' })
  }

  #end(event: EventInit): EventInit[] {
    const events = this.isInTurn ? [event] : []
    this.isInTurn = false
    this.#unanswered = undefined
    this.#lastEnd = undefined
    this.#isEndHeld = false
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
