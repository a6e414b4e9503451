import type { LlmRequest } from '../../../mock-llm/index.ts'
import { describeFailure, isRetried } from '../../events/traffic.ts'
import type { EventInit, TroupeEvent } from '../../events/types.ts'
import { createConditions } from '../kit/conditions.ts'

/** Works out the turns of a program that keeps no log, from its model requests and their responses. */
export class TurnTracker {
  readonly #emit: (event: EventInit) => void
  /** Prompts that the model has not been shown yet. */
  readonly #prompts: string[] = []
  readonly #results = new Set<string>()
  readonly #conditions = createConditions()
  /** The indexes of side requests that await their response. */
  readonly #sideRequests = new Set<number>()
  #inTurn = false
  /** How much of the conversation has been reported. */
  #seen = 0
  /** The latest request, until it has had a reply. A request like it in that time is a retry. */
  #last?: LlmRequest

  constructor(emit: (event: EventInit) => void) {
    this.#emit = emit
  }

  expect(prompt: string): void {
    this.#prompts.push(prompt)
  }

  get isIdle(): boolean {
    return !this.#inTurn && this.#prompts.length === 0
  }

  idle(): Promise<void> {
    return this.#conditions.until(() => this.isIdle)
  }

  /** Fails the turn, if one is open, of a program that has exited. */
  abandon(): void {
    this.#prompts.length = 0
    this.#endTurn({ type: 'turn.end', status: 'failed', error: 'The program exited before the model had finished.' })
  }

  onEvent(event: TroupeEvent): void {
    if (event.type === 'llm.request') {
      if (event.side === undefined) this.#onRequest(event.request)
      else this.#sideRequests.add(event.index)
    }
    if (event.type === 'llm.response' && !this.#sideRequests.delete(event.index)) this.#onResponse(event)
  }

  #onRequest(request: LlmRequest): void {
    const { messages } = request
    const isRetry = this.#inTurn && this.#seen === messages.length && this.#last?.text === request.text
    this.#seen = messages.length
    this.#last = request
    if (isRetry) return
    if (!this.#inTurn) this.#emit({ type: 'turn.start' })
    this.#inTurn = true
    for (const { callId, name, text } of request.toolResults) {
      if (!this.#results.has(callId)) this.#emit({ type: 'tool.result', name, text, isError: false, callId })
      this.#results.add(callId)
    }
    const text = newestUserText(request)
    if (text === undefined) return
    const prompt = this.#prompts.findIndex((each) => text.includes(each.trim()))
    if (prompt !== -1) this.#prompts.splice(prompt, 1)
    this.#emit({ type: 'message.user', text, source: prompt === -1 ? 'program' : 'user' })
  }

  #onResponse({ status, httpStatus, text, toolCalls = [], step }: TroupeEvent<'llm.response'>): void {
    if (status === 'replied') {
      this.#last = undefined
      if (text) this.#emit({ type: 'message.assistant', text })
      for (const { id, name, args } of toolCalls) this.#emit({ type: 'tool.call', name, args, callId: id })
      if (toolCalls.length === 0) this.#endTurn({ type: 'turn.end', status: 'completed' })
    } else if (status === 'aborted' || status === 'closed') {
      this.#endTurn({ type: 'turn.end', status: 'interrupted' })
    } else if (!isRetried({ status, httpStatus })) {
      this.#endTurn({ type: 'turn.end', status: 'failed', error: describeFailure({ status, httpStatus, step }) })
    }
  }

  #endTurn(event: EventInit): void {
    if (!this.#inTurn) return
    this.#inTurn = false
    this.#emit(event)
    this.#conditions.check()
  }
}

/** What the user has said since the model's last reply. Messages before the last are left over from turns that failed. */
export function newestUserText({ messages }: LlmRequest): string | undefined {
  const newest = messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1)
  return newest.findLast(({ role }) => role === 'user')?.text
}
