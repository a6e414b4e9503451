import type { SessionUpdate, ToolCallUpdate } from '@agentclientprotocol/sdk'
import type { LlmRequest } from '../../../mock-llm/index.ts'
import { describeFailure } from '../../events/traffic.ts'
import type { EventInit, TroupeEvent, TurnStatus } from '../../events/types.ts'
import { createConditions } from '../kit/conditions.ts'
import { AgentMessage } from './message.ts'
import { type Call, nameIn, type ReadResult, ToolCalls } from './tool-calls.ts'

/** Where an agent departs from what is usual. */
export interface Quirks {
  readResult?: ReadResult
  /** It puts notices, such as a hook's, among the chunks of a reply. The reply's text then comes from the model. */
  sendsNotices?: boolean
}

/** The main session, or a subagent's. */
interface Conversation {
  session: string
  /** ACP only marks the end of a prompted turn. Any other turn ends with a reply that calls no tool. */
  turn?: 'prompted' | 'unprompted'
  /** The model request that has not been answered yet. */
  request?: LlmRequest
  /** The text of its latest request, until the model has replied. A request with the same text is a retry. */
  unanswered?: string
  /** Why its latest request failed, if it did. */
  failure?: string
  /** The call that started this subagent, for as long as that call runs. */
  parent?: Call
}

/** Makes events of what an ACP agent tells its client and what it sends to its model. */
export class SessionTracker {
  readonly conditions = createConditions()
  readonly #emit: (event: EventInit) => void
  readonly #calls: ToolCalls
  readonly #main: Conversation
  readonly #subagents: Conversation[] = []
  readonly #message: AgentMessage
  readonly #sendsNotices: boolean
  /** The model has not been shown the running prompt yet. */
  #isPromptUnsent = false
  /** The main session's requests have a reply of the model's in them. */
  #hasReply = false

  constructor(session: string, emit: (event: EventInit) => void, { readResult, sendsNotices = false }: Quirks = {}) {
    this.#main = { session }
    this.#emit = emit
    this.#sendsNotices = sendsNotices
    this.#message = new AgentMessage((text) => emit({ type: 'message.assistant', text, session: this.session }))
    this.#calls = new ToolCalls(emit, readResult)
  }

  get session(): string {
    return this.#main.session
  }

  /** The agent has dropped its conversation, and goes on under that id. */
  startOver(session: string): void {
    Object.assign(this.#main, { session, unanswered: undefined })
    this.#hasReply = false
  }

  isBusy(sessions: 'main' | 'all'): boolean {
    return [this.#main, ...(sessions === 'all' ? this.#subagents : [])].some(({ turn }) => turn)
  }

  startPrompt(text: string): void {
    this.#startTurn(this.#main, 'prompted')
    this.#isPromptUnsent = true
    this.#emit({ type: 'message.user', text, source: 'user', session: this.#main.session })
  }

  endPrompt(status: TurnStatus, error?: string, raw?: unknown): void {
    const main = this.#main
    this.#isPromptUnsent = false
    this.#message.flush()
    // Some agents put a model's error into a message, and end the turn as usual.
    const failure = status === 'completed' ? main.failure : undefined
    this.#endTurn(main, failure ? 'failed' : status, failure ?? error, raw)
    // The agent went on by itself, and its request came in before its answer to the prompt.
    if (main.request && status === 'completed') this.#startTurn(main, 'unprompted')
    else main.request = undefined
    this.conditions.check()
  }

  onUpdate(update: SessionUpdate): void {
    if (update.sessionUpdate === 'tool_call' || update.sessionUpdate === 'tool_call_update') this.onToolUpdate(update)
    if (update.sessionUpdate !== 'agent_message_chunk' || update.content.type !== 'text') return
    // While a call runs, the chunks are those of the subagent that it started.
    if (this.#subagents.some(({ parent }) => parent?.state === 'running')) return
    if (this.#sendsNotices && !this.#isPromptUnsent) return
    this.#message.add(update.content.text, update.messageId)
    // Outside a turn, nothing is going to mark the end of the message.
    if (!this.#main.turn) this.#message.flush()
  }

  /** Returns the name and the arguments of the call. */
  onToolUpdate(update: ToolCallUpdate): Pick<Call, 'name' | 'args' | 'session'> {
    const { session, request } = this.#main
    const isStreaming = [this.#main, ...this.#subagents].some((each) => each.request)
    if (!request) this.#message.flush()
    return (
      this.#calls.onUpdate(session, update, isStreaming) ?? { name: nameIn(update), args: update.rawInput, session }
    )
  }

  onEvent(event: TroupeEvent): void {
    if (event.type === 'llm.request' && !event.side) this.#onRequest(event.request)
    if (event.type === 'llm.response') this.#onResponse(event)
  }

  #onRequest(request: LlmRequest): void {
    const { messages, text } = request
    const lastReply = messages.findLastIndex(({ role }) => role === 'assistant')
    const results = messages.slice(lastReply + 1).filter((message) => message.role === 'tool')
    const conversation = this.#ownerOf(results[0]?.callId, lastReply !== -1, text)
    const { session } = conversation
    const isMain = conversation === this.#main
    const isKnown = (isMain && this.#isPromptUnsent) || text === conversation.unanswered
    if (isMain) {
      this.#message.startNext(!this.#sendsNotices)
      this.#isPromptUnsent = false
      this.#hasReply = lastReply !== -1
    }
    if (!conversation.turn) this.#startTurn(conversation, 'unprompted')
    Object.assign(conversation, { request, unanswered: text, failure: undefined })
    for (const result of results) this.#calls.onResult(result)
    this.#endFinishedSubagents()
    if (text.trim() && !isKnown) this.#emit({ type: 'message.user', text, source: 'program', session })
  }

  // Requests name no session. A subagent's first one shows by its lack of the replies that the main session has had.
  #ownerOf(resultId: string | undefined, hasReply: boolean, text: string): Conversation {
    const session = resultId && this.#calls.find(resultId)?.session
    if (hasReply || !this.#hasReply || this.#isPromptUnsent) {
      return this.#subagents.find((each) => each.session === session) ?? this.#main
    }
    const retried = this.#subagents.find(({ request, unanswered }) => !request && unanswered === text)
    if (retried) return retried
    const running = this.#calls
      .open(this.#main.session)
      .filter(({ id }) => !this.#subagents.some((each) => each.session === id))
    const parent =
      running.find(({ args }) => JSON.stringify(args).includes(JSON.stringify(text).slice(1, -1))) ?? running[0]
    this.#calls.start(this.#main.session)
    const subagent = { session: parent?.id ?? `subagent-${this.#subagents.length + 1}`, parent }
    this.#subagents.push(subagent)
    return subagent
  }

  #onResponse({ index, status, httpStatus, step, text, toolCalls = [] }: TroupeEvent<'llm.response'>): void {
    const conversation = [this.#main, ...this.#subagents].find(({ request }) => request?.index === index)
    if (!conversation) return
    const { session, turn } = conversation
    conversation.request = undefined
    if (status === 'replied') {
      conversation.unanswered = undefined
      if (conversation === this.#main) this.#hasReply = true
      this.#calls.expect(session, toolCalls)
      const isTextFromModel = turn === 'unprompted' || this.#sendsNotices
      if (text && conversation !== this.#main) this.#emit({ type: 'message.assistant', text, session })
      else if (text && isTextFromModel) this.#message.replace(text)
      // A reply's text comes before its calls, so those wait until the agent has passed the text on.
      if (isTextFromModel || !text) this.#calls.start(session)
    } else if (status !== 'aborted' && status !== 'closed') {
      conversation.failure = describeFailure({ status, httpStatus, step })
    }
    if (turn !== 'unprompted' || (status === 'replied' && toolCalls.length > 0)) return
    const { failure } = conversation
    this.#endTurn(conversation, failure ? 'failed' : status === 'replied' ? 'completed' : 'interrupted', failure)
    this.conditions.check()
  }

  /** Ends the turn that the agent began by itself, and returns whether there was one. ACP confirms no such cancel. */
  cancelUnprompted(): boolean {
    if (this.#main.turn !== 'unprompted') return false
    this.#main.request = undefined
    this.#endTurn(this.#main, 'interrupted')
    this.conditions.check()
    return true
  }

  #startTurn(conversation: Conversation, turn: Conversation['turn']): void {
    if (turn === 'prompted') this.#message.flush()
    conversation.turn = turn
    this.#emit({ type: 'turn.start', session: conversation.session })
  }

  #endTurn(conversation: Conversation, status: TurnStatus, error?: string, raw?: unknown): void {
    const { session } = conversation
    this.#calls.endTurn(session)
    this.#endFinishedSubagents()
    Object.assign(conversation, { turn: undefined, failure: undefined })
    this.#emit({ type: 'turn.end', status, ...(error && { error }), session, raw })
  }

  // A subagent may hand in its work with a tool call, and then make no further request.
  #endFinishedSubagents(): void {
    for (const subagent of this.#subagents.filter(({ parent }) => parent?.state === 'done')) {
      subagent.parent = undefined
      if (subagent.turn && !subagent.request) this.#endTurn(subagent, 'completed')
    }
  }
}
